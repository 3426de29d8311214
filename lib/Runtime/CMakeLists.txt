# Linked into users' executables: no MLIR, and so no precompiled header.
find_path(JOINIR_GC_INCLUDE_DIR gc/gc.h REQUIRED)
find_library(JOINIR_GC_LIBRARY gc REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(JoinIRHakoRuntime STATIC ${sources})
target_include_directories(JoinIRHakoRuntime PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(JoinIRHakoRuntime SYSTEM PRIVATE ${JOINIR_GC_INCLUDE_DIR})
target_link_libraries(JoinIRHakoRuntime PUBLIC ${JOINIR_GC_LIBRARY})
