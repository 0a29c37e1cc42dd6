volley_test(fights SOURCES arena.cpp stock_fights_test.cpp LIBRARIES volley_engine fmt::fmt)
