joinir_benchmark(lowering JoinIRExecution)
# The random programs are those of the tests.
file(GLOB generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/tools/joinir-fuzz/*.cpp)
list(FILTER generator EXCLUDE REGEX "joinir-fuzz\\.cpp$")
target_sources(lowering PRIVATE ${generator})
target_include_directories(lowering PRIVATE ${PROJECT_SOURCE_DIR}/test/tools)
