add_library(volley_air STATIC
  aiming.cpp air_combat.cpp air_forces.cpp armament.cpp autopilot.cpp cockpit.cpp crews.cpp director.cpp
  ground_attack.cpp gunner.cpp landing_zones.cpp navigation.cpp nearest.cpp pilot.cpp senses.cpp strikes.cpp
  targeting.cpp troops.cpp warnings.cpp waves.cpp wrecks.cpp)
target_link_libraries(volley_air PUBLIC volley_api volley_world)
