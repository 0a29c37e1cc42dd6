volley_test(director SOURCES director_test.cpp troops_test.cpp LIBRARIES volley_sortie)
