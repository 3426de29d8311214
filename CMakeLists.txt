cmake_minimum_required(VERSION 3.21)
# LLVM's package needs the C language enabled.
project(JoinIR VERSION 0.1.0 LANGUAGES C CXX)

option(JOINIR_ASSERTIONS "Keep assertions on in JoinIR's code" ON)
option(JOINIR_WERROR "Treat compiler warnings as errors" OFF)
option(JOINIR_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(JOINIR_BUILD_BENCHMARKS "Offer the benchmark targets" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
include(cmake/AddJoinIR.cmake)

joinir_add_folders(include)
joinir_add_folders(lib)
joinir_add_folders(tools)
if(JOINIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(JOINIR_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_custom_target(joinir-benchmarks)
  joinir_add_folders(benchmarks)
endif()
