add_library(volley_units STATIC
  aiming.cpp armament.cpp crew.cpp field.cpp forces.cpp gunners.cpp line_of_fire.cpp mount.cpp movement.cpp
  packing.cpp radar.cpp shields.cpp type_rules.cpp wrecks.cpp)
target_link_libraries(volley_units PUBLIC volley_state)
