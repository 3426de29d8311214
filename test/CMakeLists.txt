find_program(JOINIR_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# Lets `./dev test test/Some/Folder` name tests by their place in the sources.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bin/joinir-lit @ONLY CONTENT [[#!/bin/sh
exec "@JOINIR_LIT@" --param "site_config=@CMAKE_CURRENT_BINARY_DIR@/lit.site.cfg.py" "$@"
]])
file(CHMOD ${PROJECT_BINARY_DIR}/bin/joinir-lit
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# Builds and links against the libraries, with whatever sanitizers they need.
list(JOIN joinir_sanitizers " " sanitizer_flags)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/test/c++ @ONLY CONTENT [[#!/bin/sh
exec "@CMAKE_CXX_COMPILER@" @sanitizer_flags@ "$@"
]])
file(CHMOD ${PROJECT_BINARY_DIR}/test/c++
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# Programs that only tests use: a folder each.
joinir_add_folders(tools)

add_test(NAME lit COMMAND ${JOINIR_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

# The tutorial runs the example front end.
add_subdirectory(../examples/tiny tiny)
target_precompile_headers(tiny REUSE_FROM JoinIRPrecompiled)
add_dependencies(tiny joinir-generated)
add_dependencies(joinir-generated tiny-generated)
