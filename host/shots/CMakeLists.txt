find_package(Eigen3 3.4 REQUIRED NO_MODULE)

file(GLOB deeds CONFIGURE_DEPENDS effects/*.cpp)
add_library(volley_shots STATIC ${deeds}
  armoury.cpp effects.cpp firing_table.cpp fuzzy_shot.cpp launch_plan.cpp marks.cpp orientation.cpp profiles.cpp raids.cpp
  resolve.cpp resolve_roster.cpp route_book.cpp scan.cpp shots.cpp)
target_link_libraries(volley_shots PUBLIC volley_units PRIVATE Eigen3::Eigen)
