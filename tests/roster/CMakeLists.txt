volley_test(roster
  SOURCES allies_test.cpp aura_test.cpp beam_test.cpp damage_test.cpp effect_test.cpp factions_test.cpp
    reckoning_test.cpp shield_test.cpp
  LIBRARIES volley_engine)
