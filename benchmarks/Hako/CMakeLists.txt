joinir_benchmark(hako)
set_source_files_properties(Main.cpp PROPERTIES COMPILE_DEFINITIONS
  "JOINIR_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";JOINIR_TOOLS_PATH=\"${PROJECT_BINARY_DIR}/bin:${LLVM_TOOLS_BINARY_DIR}\"")
# A child's peak memory starts at its parent's, so this does not load MLIR.
target_link_options(hako PRIVATE LINKER:--as-needed)
