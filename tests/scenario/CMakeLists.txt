find_package(PNG REQUIRED)

volley_test(scenario
  SOURCES
    commands_test.cpp
    faults_test.cpp
    heightmap_test.cpp
    layers_test.cpp
    resolved_test.cpp
    rules_hash_test.cpp
  LIBRARIES volley_scenario PNG::PNG)
