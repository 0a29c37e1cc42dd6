# This folder also builds alone, against an installed Volley:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.25)
project(volley_examples LANGUAGES C CXX)

if(NOT TARGET volley::volley)
  find_package(volley 0.2 REQUIRED)
endif()

add_executable(example_rollback rollback.cpp)
target_link_libraries(example_rollback PRIVATE volley::volley)

add_executable(example_plugin plugin.c)
target_link_libraries(example_plugin PRIVATE volley::volley)

add_executable(example_fuzzy_path fuzzy_path.cpp)
target_link_libraries(example_fuzzy_path PRIVATE volley::fuzzy_path)

# It forks, so it is not for Windows.
if(UNIX)
  add_executable(example_lockstep lockstep.cpp)
  target_link_libraries(example_lockstep PRIVATE volley::volley)
endif()
