add_library(volley_director STATIC course.cpp director.cpp landing_zones.cpp strikes.cpp troops.cpp waves.cpp)
target_link_libraries(volley_director PUBLIC volley_units)
