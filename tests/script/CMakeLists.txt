volley_test(script
  SOURCES score_test.cpp
  LIBRARIES volley_engine)
