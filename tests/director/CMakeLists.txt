volley_test(director SOURCES director_test.cpp LIBRARIES volley_sortie)
