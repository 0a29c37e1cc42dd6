# The programs that `./dev platforms` runs on each platform. Alone, this folder builds against an installed Volley.
cmake_minimum_required(VERSION 3.25)
project(volley_platforms LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(volley 0.1 REQUIRED)
else()
  # They stand in one place whichever way they were built.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/platforms)
endif()

add_executable(platform_battles battles.cpp)
target_link_libraries(platform_battles PRIVATE volley::volley)

add_executable(platform_plugin ../../examples/plugin.c)
target_link_libraries(platform_plugin PRIVATE volley::volley)

if(VOLLEY_TESTS AND NOT VOLLEY_SANITIZE)
  add_test(NAME Platforms.AnNvccThatRejectsTheCompilerGivesACpuBuild
    COMMAND ${CMAKE_COMMAND} -DKERNELS=${CMAKE_SOURCE_DIR}/kernels -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/nvcc
            -DGENERATOR=${CMAKE_GENERATOR} -P ${CMAKE_CURRENT_SOURCE_DIR}/nvcc_test.cmake)
  set_tests_properties(Platforms.AnNvccThatRejectsTheCompilerGivesACpuBuild PROPERTIES LABELS platforms TIMEOUT 300)
endif()
