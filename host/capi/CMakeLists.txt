# libvolley: the engine behind its C and C++ headers, with every dependency private.
add_library(volley_library SHARED battle.cpp boundary.cpp commands.cpp events.cpp queries.cpp scenario.cpp score.cpp views.cpp)
add_library(volley::volley ALIAS volley_library)
target_compile_definitions(volley_library PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
target_include_directories(volley_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/include>)
# A project with only C enabled could not be asked for a C++ standard.
set(cxx20_if_enabled "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>")
target_compile_features(volley_library INTERFACE ${cxx20_if_enabled})

target_link_libraries(volley_library PRIVATE volley_engine)
# These archives define the C++ API, so they go in whole, whatever the C API happens to call. CMake's own
# WHOLE_ARCHIVE would repeat them.
target_link_options(volley_library PRIVATE
  LINKER:--whole-archive $<TARGET_FILE:volley_engine> $<TARGET_FILE:volley_shots> $<TARGET_FILE:volley_scenario>
  LINKER:--no-whole-archive,--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(volley_library PROPERTIES
  OUTPUT_NAME volley
  EXPORT_NAME volley
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# volley/fuzzy_path.hpp, which needs no library.
add_library(volley_fuzzy_path INTERFACE)
add_library(volley::fuzzy_path ALIAS volley_fuzzy_path)
target_include_directories(volley_fuzzy_path INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/include>)
target_compile_features(volley_fuzzy_path INTERFACE cxx_std_20)
set_target_properties(volley_fuzzy_path PROPERTIES EXPORT_NAME fuzzy_path)
