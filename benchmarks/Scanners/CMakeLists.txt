joinir_benchmark(scanners JoinIRExecution)
target_compile_definitions(scanners PRIVATE
  JOINIR_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  JOINIR_TOOLS_PATH="${PROJECT_BINARY_DIR}/bin:${LLVM_TOOLS_BINARY_DIR}"
  JOINIR_LLVM_INCLUDE_DIR="${LLVM_INCLUDE_DIR}")
