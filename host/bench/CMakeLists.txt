find_package(Eigen3 3.4 REQUIRED NO_MODULE)

# The benchmarks that need only the engine, and their scenes, which tests fight too.
add_library(volley_benches STATIC
  battle_bench.cpp
  battle_scenes.cpp
  decide_bench.cpp
  device_bench.cpp
  eigen_flight.cpp
  flight_bench.cpp
  steady_raid.cpp
  tick_bench.cpp
)
target_link_libraries(volley_benches PUBLIC volley_engine PRIVATE volley_drill Eigen3::Eigen fmt::fmt)

# The benchmarks of studies, recordings and live play.
add_library(volley_program_benches STATIC live_bench.cpp study_benches.cpp)
target_link_libraries(volley_program_benches
  PUBLIC volley_api
  PRIVATE volley_benches volley_files volley_hil volley_record volley_study fmt::fmt)

# `./dev gpu-check --pack` builds this, and leaves build/gpu-check/.
add_executable(volley_battle_check EXCLUDE_FROM_ALL
  gpu_check/comparisons.cpp gpu_check/main.cpp gpu_check/salvos.cpp)
target_link_libraries(volley_battle_check PRIVATE volley_record volley_study fmt::fmt)
target_link_options(volley_battle_check PRIVATE LINKER:--as-needed)
add_custom_target(gpu_check_folder
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/gpu_check/pack.sh ${PROJECT_BINARY_DIR}/gpu-check
          $<TARGET_FILE:volley_gpu_check> $<TARGET_FILE:volley_battle_check>
  VERBATIM)
add_dependencies(gpu_check_folder volley_gpu_check volley_battle_check)

if(VOLLEY_TESTS)
  find_package(benchmark REQUIRED)
  add_executable(kernel_benchmarks kernel_benchmarks.cpp)
  target_link_libraries(kernel_benchmarks PRIVATE volley_drill benchmark::benchmark)
endif()
