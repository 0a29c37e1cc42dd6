find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# volley_test(NAME SOURCES... LIBRARIES...) makes the program NAME_tests, and lists its tests under the label NAME.
function(volley_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE volley_api GTest::gtest_main rapidcheck ${arg_LIBRARIES})
  target_compile_definitions(${name}_tests PRIVATE
    VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" VOLLEY_PROGRAM="${PROJECT_BINARY_DIR}/volley")
  # Test code is quicker to compile than to optimise.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${name} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# Builds and fights small air battles, for the tests of pilots and of the director.
add_library(volley_sortie STATIC support/sortie.cpp)
target_link_libraries(volley_sortie PUBLIC volley_engine GTest::gtest fmt::fmt)
target_compile_definitions(volley_sortie PRIVATE VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(volley_sortie PRIVATE -O0)

foreach(module kernels scenario state units shots defence pilots director battle script roster game fights record study cli hil analysis embed)
  add_subdirectory(${module})
endforeach()
