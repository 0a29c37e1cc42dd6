volley_test(pilots
  SOURCES air_combat_test.cpp examples_test.cpp flight_test.cpp ground_attack_test.cpp helicopter_test.cpp
    targeting_test.cpp
  LIBRARIES volley_sortie)
