volley_test(world
  SOURCES cruise_test.cpp flight_test.cpp hit_test.cpp homing_test.cpp unit_test.cpp
  LIBRARIES volley_engine)
