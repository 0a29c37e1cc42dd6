find_package(Eigen3 3.4 REQUIRED NO_MODULE)

# The benchmarks that need only the engine, and their scenes, which tests fight too.
add_library(volley_benches STATIC
  battle_bench.cpp
  battle_scenes.cpp
  decide_bench.cpp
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

if(VOLLEY_TESTS)
  find_package(benchmark REQUIRED)
  add_executable(kernel_benchmarks kernel_benchmarks.cpp)
  target_link_libraries(kernel_benchmarks PRIVATE volley_drill benchmark::benchmark)
endif()
