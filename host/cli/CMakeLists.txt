find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(volley_commands STATIC
  analysis_commands.cpp
  balance_command.cpp
  bench_commands.cpp
  check_commands.cpp
  command_line.cpp
  event_log.cpp
  explain_command.cpp
  fight.cpp
  interrupt.cpp
  live_commands.cpp
  path_command.cpp
  path_drawing.cpp
  progress.cpp
  recording_commands.cpp
  results.cpp
  run_command.cpp
  save_commands.cpp
  save_output.cpp
  study_commands.cpp
)
target_link_libraries(volley_commands
  PUBLIC volley_engine volley_files volley_record volley_analysis volley_study volley_hil
         fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11)
target_link_libraries(volley_commands PRIVATE volley_benches volley_program_benches volley_story volley_shots)
# CLI11 runs once and is slow to optimise.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS VOLLEY_VERSION="${PROJECT_VERSION}")

add_executable(volley main.cpp)
target_link_libraries(volley PRIVATE volley_commands)
set_target_properties(volley PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
