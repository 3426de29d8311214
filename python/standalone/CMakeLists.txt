# The package `mlir_joinir`: upstream's bindings and ours, over JoinIR's shared
# C libraries. `./dev python` builds the target `joinir-python`.

# Upstream's code is built as upstream builds it, without our warnings and
# assertions. -O1 keeps the build short, and the time goes to MLIR anyway.
set_directory_properties(PROPERTIES COMPILE_OPTIONS -w)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_INSTALL_MESSAGE NEVER)
set(MLIR_BINDINGS_PYTHON_NB_DOMAIN mlir_joinir)
add_compile_definitions(MLIR_PYTHON_PACKAGE_PREFIX=mlir_joinir.)
set(package ${PROJECT_BINARY_DIR}/python_packages/mlir_joinir)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
if(NOT nanobind_DIR)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(nanobind CONFIG REQUIRED)
if(NOT TARGET MLIRPythonSources)
  include(UpstreamSources.cmake)
endif()

declare_mlir_python_sources(JoinIRPythonStandalone
  SOURCES _mlir_libs/_site_initialize_0.py py.typed)

add_mlir_python_modules(JoinIRPythonModules
  ROOT_PREFIX ${package}
  INSTALL_PREFIX mlir_joinir
  DECLARED_SOURCES MLIRPythonSources MLIRPythonExtension.RegisterEverything
    JoinIRPythonSources JoinIRPythonStandalone
  COMMON_CAPI_LINK_LIBS JoinIR-C)
# MLIR links a static copy of LLVMSupport here, and the process has libLLVM.
set(support JoinIRPythonModules.extension.MLIRPythonSupport-mlir_joinir.so)
get_target_property(libraries ${support} LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^LLVMSupport$" LLVM)
set_target_properties(${support} PROPERTIES LINK_LIBRARIES "${libraries}")

add_custom_target(joinir-python DEPENDS JoinIRPythonModules)

# Python with the package on its path, and with the examples for `import pyjit`.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bin/joinir-python @ONLY CONTENT [[#!/bin/sh
export PYTHONPATH="@PROJECT_BINARY_DIR@/python_packages:@PROJECT_SOURCE_DIR@/examples/python${PYTHONPATH:+:$PYTHONPATH}"
exec "@Python_EXECUTABLE@" "$@"
]])
file(CHMOD ${PROJECT_BINARY_DIR}/bin/joinir-python
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# Type stubs for upstream's extension. Ours are written by hand.
file(CONFIGURE OUTPUT ${package}/_mlir_libs/_mlir/__init__.pyi CONTENT "")
# Under its full name, `ir` would be read after Python has replaced its Context.
foreach(module _mlir.ir mlir_joinir._mlir_libs._mlir.passmanager mlir_joinir._mlir_libs._mlir.rewrite)
  string(REGEX MATCH "[a-z]+$" name ${module})
  nanobind_add_stub(joinir-python-stub-${name} MODULE ${module} INCLUDE_PRIVATE
    OUTPUT ${package}/_mlir_libs/_mlir/${name}.pyi PYTHON_PATH ${package}/.. ${package}/_mlir_libs
    PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub-patterns.txt DEPENDS JoinIRPythonModules)
  add_dependencies(joinir-python joinir-python-stub-${name})
endforeach()

install(DIRECTORY ${package}/_mlir_libs/_mlir
  DESTINATION mlir_joinir/_mlir_libs COMPONENT JoinIRPythonModules)
install(TARGETS JoinIR-C JoinIR-UpstreamC LIBRARY
  DESTINATION mlir_joinir/_mlir_libs COMPONENT JoinIRPythonModules NAMELINK_SKIP)

file(GLOB licenses ${PROJECT_SOURCE_DIR}/LICENSE ${NB_DIR}/LICENSE ${NB_DIR}/ext/*/LICENSE)
set(staged ${CMAKE_CURRENT_BINARY_DIR}/wheel)
add_custom_target(joinir-wheel VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${staged}
  COMMAND ${CMAKE_COMMAND} --install . --strip
    --component JoinIRPythonModules --prefix ${staged}
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/pack_wheel.py
    ${staged} ${PROJECT_VERSION} ${PROJECT_BINARY_DIR} ${licenses})
add_dependencies(joinir-wheel joinir-python)
