# Lists the libraries and tools in `joinir_targets`, and gives them the names
# that the installed package has: JoinIRDialect is JoinIR::Dialect.

function(joinir_list_targets folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|SHARED|MODULE|INTERFACE|EXECUTABLE)")
      list(APPEND joinir_targets ${target})
    endif()
  endforeach()
  set(joinir_targets ${joinir_targets} PARENT_SCOPE)
endfunction()

set(joinir_targets JoinIRHeaders)
get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  joinir_list_targets(${folder})
endforeach()

foreach(target IN LISTS joinir_targets)
  string(REGEX REPLACE "^JoinIR-?" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(JoinIR::${name} ALIAS ${target})
  else()
    add_library(JoinIR::${name} ALIAS ${target})
  endif()
endforeach()

# For a dialect's .td files that include ours.
set(JoinIR_INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/include CACHE INTERNAL "")
