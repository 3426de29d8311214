# For a program that links MLIR's C API by itself.
joinir_library(JoinIRCAPI JoinIRPipelines)

# MLIR's C API as a shared library. It takes upstream's archives as files, since
# as targets they would bring a static copy of MLIR with them.
get_property(upstream GLOBAL PROPERTY MLIR_UPSTREAM_CAPI_LIBS)
list(TRANSFORM upstream REPLACE ".+" "$<TARGET_FILE:\\0>")
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(JoinIR-UpstreamC SHARED ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_link_libraries(JoinIR-UpstreamC PRIVATE
  -Wl,--whole-archive ${upstream} -Wl,--no-whole-archive MLIRExecutionEngine JoinIRHeaders)

# Ours is apart, because those archives hide the variables that hold some traits'
# IDs. We must share libMLIR's, since GCC and clang compute different IDs.
add_library(JoinIR-C SHARED $<TARGET_OBJECTS:JoinIRCAPI>)
target_link_libraries(JoinIR-C PUBLIC JoinIR-UpstreamC PRIVATE JoinIRPipelines)
target_link_options(JoinIR-C PRIVATE -Wl,--no-as-needed)
target_include_directories(JoinIR-C SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include;${MLIR_INCLUDE_DIRS}>")
set_target_properties(JoinIR-C JoinIR-UpstreamC PROPERTIES INSTALL_RPATH $ORIGIN
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
