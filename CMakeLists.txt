cmake_minimum_required(VERSION 3.21)
# LLVM's package needs the C language enabled.
project(JoinIR VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "MLIR dialect for loops with break, continue and early return")

option(JOINIR_ASSERTIONS "Keep assertions on in JoinIR's code" ON)
option(JOINIR_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(JOINIR_WERROR "Treat compiler warnings as errors" OFF)
option(JOINIR_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(JOINIR_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(JOINIR_BUILD_BENCHMARKS "Offer the benchmark targets" OFF)
option(JOINIR_ENABLE_BINDINGS_PYTHON "Declare the Python bindings" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/RequireMLIR.cmake)
include(cmake/AddJoinIR.cmake)

joinir_add_folders(include)
joinir_add_folders(lib)
joinir_add_folders(tools)
include(cmake/Export.cmake)
if(JOINIR_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(joinir-docs VERBATIM
    COMMAND python3 ${PROJECT_SOURCE_DIR}/cmake/write_references.py
      $<TARGET_FILE:mlir-tblgen> ${MLIR_INCLUDE_DIRS} ${PROJECT_SOURCE_DIR}/docs/reference)
endif()
if(JOINIR_ENABLE_BINDINGS_PYTHON)
  add_subdirectory(python EXCLUDE_FROM_ALL)
endif()
if(JOINIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(JOINIR_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_custom_target(joinir-benchmarks)
  joinir_add_folders(benchmarks)
endif()
