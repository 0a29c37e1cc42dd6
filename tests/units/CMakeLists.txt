volley_test(units SOURCES crowd_test.cpp unit_test.cpp way_test.cpp LIBRARIES volley_engine)
