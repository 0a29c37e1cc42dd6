volley_test(defence
  SOURCES
    beats_test.cpp
    doctrine_test.cpp
    envelope_test.cpp
    launch_test.cpp
    property_test.cpp
    scheduler_test.cpp
    stock_test.cpp
  LIBRARIES volley_engine volley_defence volley_scenario fmt::fmt)
