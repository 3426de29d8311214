# `./dev bench` runs each program in build/benchmarks.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/benchmarks/libraries CONTENT "#!/bin/sh
PATH=\"${LLVM_TOOLS_BINARY_DIR}:$PATH\" exec python3 \"${CMAKE_CURRENT_SOURCE_DIR}/libraries.py\" \\
  --plugin \"$<TARGET_FILE:JoinIRLLVMPluginModule>\" --work \"${CMAKE_CURRENT_BINARY_DIR}/work\" \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_dependencies(joinir-benchmarks JoinIRLLVMPluginModule)
