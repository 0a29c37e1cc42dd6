volley_test(fights SOURCES arena.cpp idle_test.cpp obstacles_test.cpp orders_test.cpp sense_test.cpp stock_fights_test.cpp LIBRARIES volley_engine volley_sortie fmt::fmt)
