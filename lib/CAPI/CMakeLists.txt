# For a program that links MLIR's C API by itself.
joinir_library(JoinIRCAPI JoinIRPipelines)

# One shared library with MLIR's C API and ours, for C and for bindings. It
# takes upstream's archives as files, since as targets they would bring a static
# copy of MLIR with them.
get_property(upstream GLOBAL PROPERTY MLIR_UPSTREAM_CAPI_LIBS)
list(REMOVE_ITEM upstream MLIRCAPIIR)
list(TRANSFORM upstream REPLACE ".+" "$<TARGET_FILE:\\0>")
# This archive has hidden copies of the variables that hold some traits' IDs. Our
# code must use libMLIR's instead, since GCC and clang compute different IDs.
set(core ${CMAKE_CURRENT_BINARY_DIR}/libMLIRCAPIIR.a)
add_custom_command(OUTPUT ${core} DEPENDS MLIRCAPIIR VERBATIM
  COMMAND llvm-objcopy --wildcard --remove-section=.group
    --localize-symbol=_Z*TypeIDResolverINS_7OpTrait*
    $<TARGET_FILE:MLIRCAPIIR> ${core})
add_library(JoinIR-C SHARED $<TARGET_OBJECTS:JoinIRCAPI> ${core})
target_link_libraries(JoinIR-C PRIVATE
  -Wl,--whole-archive ${core} ${upstream} -Wl,--no-whole-archive
  JoinIRPipelines MLIRExecutionEngine)
target_include_directories(JoinIR-C SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include;${MLIR_INCLUDE_DIRS}>")
set_target_properties(JoinIR-C PROPERTIES LINKER_LANGUAGE CXX
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
