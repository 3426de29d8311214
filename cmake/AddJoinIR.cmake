# How JoinIR's libraries, tools, generated headers and benchmarks are built.

include(TableGen)
include(AddLLVM)
include(AddMLIR)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# One set of flags for all code, so that all of it can share one precompiled
# header and be linked into the plugin.
add_compile_options(-fPIC -Wall -Wextra -Wno-unused-parameter
  $<$<BOOL:${JOINIR_WERROR}>:-Werror> $<$<BOOL:${JOINIR_ASSERTIONS}>:-UNDEBUG>)
if(JOINIR_SANITIZE)
  # libMLIR and JIT-compiled functions lack the type information that the vptr
  # and function checks would need.
  set(joinir_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=vptr)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND joinir_sanitizers -fno-sanitize=function)
  endif()
  add_compile_options(${joinir_sanitizers})
  add_link_options(${joinir_sanitizers})
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Without this ccache cannot reuse what was built with a precompiled header.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# What every user of MLIR needs. These are the shared libraries on purpose:
# a plugin that held its own static copy of MLIR could crash its host.
add_library(JoinIRHeaders INTERFACE)
target_include_directories(JoinIRHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(JoinIRHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
# A target that shares no IR with its host may name archives to take MLIR's place.
set(own_mlir $<TARGET_PROPERTY:JOINIR_OWN_MLIR>)
target_link_libraries(JoinIRHeaders INTERFACE
  $<INSTALL_INTERFACE:MLIR> $<BUILD_INTERFACE:${own_mlir}$<$<NOT:$<BOOL:${own_mlir}>>:MLIR>> LLVM)
# MLIR may need a newer libstdc++ than the compiler's, and have it beside itself.
target_link_directories(JoinIRHeaders INTERFACE $<BUILD_INTERFACE:${LLVM_LIBRARY_DIR}>)
target_compile_features(JoinIRHeaders INTERFACE cxx_std_17)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(JoinIRHeaders INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()

add_custom_target(joinir-generated)

# NDEBUG decides the layout of a pass statistic, and libMLIR constructs ours. So
# that one header must see NDEBUG as MLIR's own build did.
if(NOT LLVM_ENABLE_ASSERTIONS)
  set(llvm_ndebug "#define NDEBUG")
endif()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Statistic.h @ONLY CONTENT [[
#pragma once
#pragma push_macro("NDEBUG")
#undef NDEBUG
@llvm_ndebug@
#include <llvm/ADT/Statistic.h>
#pragma pop_macro("NDEBUG")
]])

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(JoinIRPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(JoinIRPrecompiled PRIVATE JoinIRHeaders)
target_precompile_headers(JoinIRPrecompiled PRIVATE
  ${PROJECT_BINARY_DIR}/Statistic.h
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/LLVMIR/LLVMDialect.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/UB/IR/UBOps.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/IRMapping.h>
  <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>
  <mlir/Transforms/DialectConversion.h>
  <llvm/ADT/TypeSwitch.h>)

# Adds every folder below `root` that has a CMakeLists.txt.
function(joinir_add_folders root)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS
    ${CMAKE_CURRENT_SOURCE_DIR}/${root}/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# joinir_tablegen(FILE.td OUTPUT "FLAGS" [OUTPUT "FLAGS"]...)
function(joinir_tablegen source)
  set(LLVM_TARGET_DEFINITIONS ${source})
  while(ARGN)
    list(POP_FRONT ARGN output flags)
    separate_arguments(flags)
    tablegen(MLIR ${output} ${flags}
      EXTRA_INCLUDES ${PROJECT_SOURCE_DIR}/include ${MLIR_INCLUDE_DIRS})
  endwhile()
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  string(MAKE_C_IDENTIFIER ${path} target)
  add_custom_target(${target} DEPENDS ${TABLEGEN_OUTPUT})
  add_dependencies(joinir-generated ${target})
endfunction()

# Generates the C++ and C declarations of this folder's passes.
function(joinir_passes group)
  joinir_tablegen(Passes.td
    Passes.h.inc "-gen-pass-decls -name ${group}"
    Passes.capi.h.inc "-gen-pass-capi-header --prefix ${group}"
    Passes.capi.cpp.inc "-gen-pass-capi-impl --prefix ${group}")
endfunction()

# Gives `target` the .cpp files of this folder, MLIR, and the libraries named.
function(joinir_target target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PUBLIC ${ARGN} JoinIRHeaders)
  target_precompile_headers(${target} REUSE_FROM JoinIRPrecompiled)
  add_dependencies(${target} joinir-generated)
endfunction()

function(joinir_library name)
  add_library(${name} STATIC)
  joinir_target(${name} ${ARGN})
endfunction()

function(joinir_tool name)
  add_executable(${name})
  joinir_target(${name} ${ARGN})
endfunction()

# A Google Benchmark program in build/benchmarks, which `./dev bench` runs.
function(joinir_benchmark name)
  add_executable(${name} EXCLUDE_FROM_ALL)
  joinir_target(${name} ${ARGN} benchmark::benchmark)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
  add_dependencies(joinir-benchmarks ${name})
endfunction()
