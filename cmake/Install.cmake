# The installed tree, its CMake package, and the Debian package.

set(plugin_targets JoinIRLLVMPlugin JoinIRLLVMPluginModule)
list(REMOVE_ITEM joinir_targets ${plugin_targets})
install(TARGETS ${plugin_targets} EXPORT JoinIRPluginTargets LIBRARY DESTINATION lib)
install(EXPORT JoinIRPluginTargets NAMESPACE JoinIR:: DESTINATION lib/cmake/JoinIR)
# Always lib/, since joinir-run looks for the run-time libraries in ../lib.
install(TARGETS ${joinir_targets} EXPORT JoinIRTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
  INCLUDES DESTINATION include)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION include
  FILES_MATCHING REGEX "\\.(h|td|inc|def)$" PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs examples DESTINATION share/doc/joinir)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/joinir)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/JoinIRConfig.cmake.in ${package}/JoinIRConfig.cmake
  INSTALL_DESTINATION lib/cmake/JoinIR)
write_basic_package_version_file(${package}/JoinIRConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT JoinIRTargets NAMESPACE JoinIR:: DESTINATION lib/cmake/JoinIR)
install(FILES ${package}/JoinIRConfig.cmake ${package}/JoinIRConfigVersion.cmake
  cmake/RequireMLIR.cmake DESTINATION lib/cmake/JoinIR)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_PACKAGE_CONTACT "JoinIR maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "Tools, plugins for clang and mlir-opt, libraries and headers.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # `joinir-run -o` links with the first two. dpkg-shlibdeps can miss the last.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libgc-dev, libllvm22")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "clang-22, libmlir-22-dev, mlir-22-tools, llvm-22-dev, libffi-dev")
  include(CPack)
endif()
