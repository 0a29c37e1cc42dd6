find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(volley_benches STATIC eigen_flight.cpp flight_bench.cpp steady_raid.cpp tick_bench.cpp)
target_link_libraries(volley_benches PUBLIC volley_engine PRIVATE volley_drill Eigen3::Eigen fmt::fmt)
