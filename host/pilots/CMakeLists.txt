add_library(volley_pilots STATIC
  air_combat.cpp autopilot.cpp cockpit.cpp evasion.cpp flying.cpp ground_attack.cpp navigation.cpp pilots.cpp
  senses.cpp sortie.cpp stages.cpp stand_off.cpp targeting.cpp warnings.cpp)
target_link_libraries(volley_pilots PUBLIC volley_units)
