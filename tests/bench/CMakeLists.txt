find_package(benchmark REQUIRED)

add_executable(kernel_benchmarks kernel_benchmarks.cpp)
target_link_libraries(kernel_benchmarks PRIVATE volley_drill benchmark::benchmark)
