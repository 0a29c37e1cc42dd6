volley_test(script
  SOURCES group_test.cpp score_test.cpp spawn_test.cpp trigger_test.cpp
  LIBRARIES volley_engine)
