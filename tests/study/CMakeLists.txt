volley_test(study
  SOURCES
    resume_test.cpp
    study_test.cpp
  LIBRARIES volley_study)
add_dependencies(study_tests volley)
