add_library(JoinIRLLVMPluginModule MODULE)
joinir_target(JoinIRLLVMPluginModule JoinIRPipelines)

# To load libMLIR would take longer than to compile a small file. So this plugin
# holds the parts that it uses, and hides them in case its host has an MLIR too.
get_property(upstream GLOBAL PROPERTY MLIR_ALL_LIBS)
foreach(library IN LISTS upstream)
  get_target_property(file ${library} LOCATION)
  if(file MATCHES "\\.a$")
    list(APPEND archives ${file})
  endif()
endforeach()
# Nothing links a module, so it passes no libraries on.
set_target_properties(JoinIRLLVMPluginModule PROPERTIES
  INTERFACE_LINK_LIBRARIES "" PREFIX "" OUTPUT_NAME JoinIRLLVMPlugin
  JOINIR_OWN_MLIR "-Wl,--start-group;${archives};-Wl,--end-group")
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: llvmGetPassPluginInfo; local: *; };\n")
target_link_options(JoinIRLLVMPluginModule PRIVATE
  LINKER:--gc-sections,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)

# JoinIR::LLVMPlugin, which compiles whatever links it with the plugin.
add_library(JoinIRLLVMPlugin INTERFACE)
add_dependencies(JoinIRLLVMPlugin JoinIRLLVMPluginModule)
target_compile_options(JoinIRLLVMPlugin INTERFACE
  "$<$<COMPILE_LANGUAGE:C,CXX>:-fpass-plugin=$<TARGET_FILE:JoinIR::LLVMPluginModule>>")
