# libvolley: the engine behind its C and C++ headers, with every dependency private.
include(${PROJECT_SOURCE_DIR}/cmake/library.cmake)
set(library_type SHARED)
if(VOLLEY_STATIC)
  set(library_type STATIC)
endif()

add_library(volley_library ${library_type} battle.cpp boundary.cpp commands.cpp events.cpp queries.cpp scenario.cpp score.cpp views.cpp)
add_library(volley::volley ALIAS volley_library)
target_compile_definitions(volley_library PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
target_include_directories(volley_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/include>)
# A project with only C enabled could not be asked for a C++ standard.
set(cxx20_if_enabled "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>")
target_compile_features(volley_library INTERFACE ${cxx20_if_enabled})

if(VOLLEY_STATIC)
  volley_link_static(volley_library)
else()
  volley_link_shared(volley_library ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
set_target_properties(volley_library PROPERTIES OUTPUT_NAME volley EXPORT_NAME volley)

# volley/fuzzy_path.hpp, which needs no library.
add_library(volley_fuzzy_path INTERFACE)
add_library(volley::fuzzy_path ALIAS volley_fuzzy_path)
target_include_directories(volley_fuzzy_path INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/include>)
target_compile_features(volley_fuzzy_path INTERFACE cxx_std_20)
set_target_properties(volley_fuzzy_path PROPERTIES EXPORT_NAME fuzzy_path)
