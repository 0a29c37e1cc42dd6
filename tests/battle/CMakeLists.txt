volley_test(battle
  SOURCES allocation_test.cpp device_test.cpp layers_test.cpp packs_test.cpp repeatability_test.cpp
  LIBRARIES volley_engine volley_kernels volley_benches)
