# Built only on request, with its own instrumented copy of the importer.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  file(GLOB importer CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/Import/Hako/*.cpp)
  add_library(JoinIRFuzzedImporter OBJECT EXCLUDE_FROM_ALL ${importer})
  set_target_properties(JoinIRFuzzedImporter PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_compile_options(JoinIRFuzzedImporter PUBLIC ${flags} -O1 -gline-tables-only)
  target_link_options(JoinIRFuzzedImporter PUBLIC ${flags})
  target_link_libraries(JoinIRFuzzedImporter PUBLIC JoinIRHakoDialect)
  target_include_directories(JoinIRFuzzedImporter SYSTEM PRIVATE ${JOINIR_TOML_INCLUDE_DIR})
  add_executable(joinir-hako-fuzzer EXCLUDE_FROM_ALL joinir-hako-fuzzer.cpp)
  target_link_libraries(joinir-hako-fuzzer PRIVATE JoinIRFuzzedImporter)
endif()
