# JoinIRPythonSources is JoinIR's part of a Python package. A project with its
# own bindings lists it in DECLARED_SOURCES, as it lists upstream's dialects.

include(AddMLIRPython)
include_directories(SYSTEM ${PROJECT_SOURCE_DIR}/include ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

declare_mlir_python_sources(JoinIRPythonSources)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/mlir_joinir
  mlir_joinir/dialects/joinir/*.py)
declare_mlir_dialect_python_bindings(
  ADD_TO_PARENT JoinIRPythonSources
  ROOT_DIR ${CMAKE_CURRENT_SOURCE_DIR}/mlir_joinir
  TD_FILE dialects/JoinIROps.td
  SOURCES ${sources} _mlir_libs/_joinir.pyi
  DIALECT_NAME joinir)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/extension extension/*.cpp)
declare_mlir_python_extension(JoinIRPythonSources.Extension
  MODULE_NAME _joinir
  ADD_TO_PARENT JoinIRPythonSources
  ROOT_DIR ${CMAKE_CURRENT_SOURCE_DIR}/extension
  SOURCES ${sources}
  PRIVATE_LINK_LIBS LLVM
  EMBED_CAPI_LINK_LIBS JoinIRCAPI)
target_include_directories(JoinIRPythonSources.Extension SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
add_dependencies(JoinIRPythonSources.Extension joinir-generated)

# What `add_mlir_python_common_capi_library` needs to know to embed our C API.
get_target_property(libraries JoinIRCAPI LINK_LIBRARIES)
set_target_properties(JoinIRCAPI PROPERTIES
  MLIR_AGGREGATE_OBJECTS $<TARGET_OBJECTS:JoinIRCAPI> MLIR_AGGREGATE_DEPS "${libraries}")

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(standalone)
endif()
