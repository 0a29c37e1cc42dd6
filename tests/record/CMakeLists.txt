volley_test(record
  SOURCES
    damaged_file_test.cpp
    older_hash_test.cpp
    recording_test.cpp
    repair_test.cpp
    resumed_test.cpp
  LIBRARIES volley_record)
add_dependencies(record_tests volley)
