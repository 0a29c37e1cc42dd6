set(sources c_api_test.cpp c_faults_test.cpp c_game_test.cpp c_save_test.cpp examples_test.cpp)
# An instrumented library cannot be linked into a plain game.
if(NOT VOLLEY_SANITIZE AND VOLLEY_INSTALL)
  list(APPEND sources package_test.cpp)
endif()

find_package(Threads REQUIRED)
volley_test(embed SOURCES ${sources} LIBRARIES volley::volley Threads::Threads)
add_dependencies(embed_tests example_fuzzy_path example_lockstep example_plugin example_rollback)
target_compile_definitions(embed_tests PRIVATE
  VOLLEY_BINARY_DIR="${PROJECT_BINARY_DIR}"
  VOLLEY_CMAKE="${CMAKE_COMMAND}"
  VOLLEY_CPACK="${CMAKE_CPACK_COMMAND}"
  VOLLEY_GENERATOR="${CMAKE_GENERATOR}"
  VOLLEY_LIBRARY="$<TARGET_FILE:volley::volley>")
target_compile_options(example_plugin PRIVATE -std=c99 -pedantic-errors -Wall -Wextra)
if(VOLLEY_SANITIZE)
  # The instrumented library needs the C++ half of the sanitizers' runtime.
  set_target_properties(example_plugin PROPERTIES LINKER_LANGUAGE CXX)
endif()
