# Linked into users' executables: no MLIR, and so no precompiled header.
add_library(JoinIRLauncher STATIC
  Input.cpp Main.cpp Results.cpp ../Support/Limits.cpp)
target_include_directories(JoinIRLauncher PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
