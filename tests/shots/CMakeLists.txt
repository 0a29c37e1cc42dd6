volley_test(shots
  SOURCES cruise_test.cpp flight_test.cpp fuzzy_ground_test.cpp hit_test.cpp homing_test.cpp
  LIBRARIES volley_engine)
