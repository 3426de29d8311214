joinir_library(JoinIRImportHako JoinIRHakoDialect JoinIRUtils)
# toml++ is used as headers only, so nothing that is installed depends on it.
find_path(JOINIR_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(JoinIRImportHako SYSTEM PRIVATE ${JOINIR_TOML_INCLUDE_DIR})
