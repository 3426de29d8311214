add_executable(joinir-test-c-api joinir-test-c-api.c)
target_link_libraries(joinir-test-c-api PRIVATE JoinIR::C)
