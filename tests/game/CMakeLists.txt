volley_test(game
  SOURCES batch_test.cpp ownership_test.cpp tuning_test.cpp world_test.cpp
  LIBRARIES volley_engine)
