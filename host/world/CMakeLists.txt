find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(volley_world STATIC
  commands.cpp field.cpp firing_table.cpp fuzzy_shot.cpp ground.cpp launch.cpp movement.cpp
  orientation.cpp profiles.cpp raids.cpp resolve.cpp route_book.cpp sensing.cpp)
target_link_libraries(volley_world PUBLIC volley_api volley_kernels volley_scenario PRIVATE Eigen3::Eigen)
