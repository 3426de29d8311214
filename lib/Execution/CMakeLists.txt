find_package(FFI REQUIRED)
joinir_library(JoinIRExecution
  JoinIRInterpreter JoinIRLauncher JoinIRPipelines MLIRExecutionEngine FFI::ffi)
# A definition for the whole target would not match the precompiled header.
set_source_files_properties(Symbols.cpp PROPERTIES COMPILE_DEFINITIONS
  "JOINIR_RUNNER_UTILS=\"$<TARGET_SONAME_FILE:mlir_c_runner_utils>\"")
