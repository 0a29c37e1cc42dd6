# The two ways of making one library of the engine's archives.

# Sets ARCHIVES to the project's own archives that TARGET links, itself included, and OTHERS to all else they link.
function(volley_list_links target archives others)
  set(own "")
  set(foreign "")
  set(waiting ${target})
  while(waiting)
    list(POP_FRONT waiting link)
    if(NOT link MATCHES "^volley_")
      list(APPEND foreign ${link})
    elseif(NOT link IN_LIST own)
      get_target_property(type ${link} TYPE)
      if(type STREQUAL STATIC_LIBRARY)
        list(APPEND own ${link})
        get_target_property(links ${link} LINK_LIBRARIES)
        # CMake marks the links that were added from another folder.
        list(FILTER links EXCLUDE REGEX "^::@")
        list(APPEND waiting ${links})
      endif()
    endif()
  endwhile()
  list(REMOVE_DUPLICATES foreign)
  set(${archives} ${own} PARENT_SCOPE)
  set(${others} ${foreign} PARENT_SCOPE)
endfunction()

function(volley_link_static library)
  volley_list_links(volley_engine archives others)
  foreach(archive IN LISTS archives)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${archive}>)
  endforeach()
  # Eigen is headers alone.
  list(REMOVE_ITEM others Eigen3::Eigen)
  # A game written in C is linked without the C++ runtime.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  # Within a build, the engine's own targets bring their dependencies, which may not be visible from here.
  list(TRANSFORM others REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:volley_engine> INTERFACE ${others} ${runtime})
  target_compile_definitions(${library} INTERFACE VOLLEY_STATIC)
endfunction()

function(volley_link_shared library exports)
  target_link_libraries(${library} PRIVATE volley_engine)
  # The archives define the C++ API, so they go in whole, whatever the C API happens to call. CMake's own
  # WHOLE_ARCHIVE would repeat them.
  volley_list_links(volley_engine archives others)
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
  target_link_options(${library} PRIVATE LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
  # On Windows, VOLLEY_API alone chooses what is exported.
  if(NOT WIN32)
    target_link_options(${library} PRIVATE LINKER:--as-needed,--version-script=${exports})
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${exports})
  endif()
  set_target_properties(${library} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()
