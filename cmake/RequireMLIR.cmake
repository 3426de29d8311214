# Finds MLIR for JoinIR's build and for its installed package alike.

# CMake itself would quietly pass over a chosen MLIR_DIR of another version.
if(MLIR_DIR AND EXISTS ${MLIR_DIR}/MLIRConfigVersion.cmake)
  function(joinir_check_mlir_version)
    set(PACKAGE_FIND_VERSION_MAJOR 22)
    set(PACKAGE_FIND_VERSION_MINOR 1)
    set(PACKAGE_FIND_VERSION_PATCH 0)
    include(${MLIR_DIR}/MLIRConfigVersion.cmake)
    if(NOT PACKAGE_VERSION_COMPATIBLE)
      message(FATAL_ERROR "JoinIR needs MLIR 22.1, but MLIR_DIR names another "
        "version: ${MLIR_DIR} ${PACKAGE_VERSION}")
    endif()
  endfunction()
  joinir_check_mlir_version()
endif()

find_package(MLIR 22.1 CONFIG HINTS ${JOINIR_MLIR_HINT} /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "JoinIR needs MLIR 22.1. Install it (Debian: libmlir-22-dev, "
    "mlir-22-tools and llvm-22-dev), or set MLIR_DIR to its lib/cmake/mlir.")
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR "JoinIR needs the shared libraries libMLIR and libLLVM, and "
    "${MLIR_DIR} has none. Build LLVM with -DLLVM_LINK_LLVM_DYLIB=ON.")
endif()
list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
