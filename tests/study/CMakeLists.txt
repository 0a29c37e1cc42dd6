volley_test(study
  SOURCES
    balance_test.cpp
    cluster_test.cpp
    resume_test.cpp
    study_test.cpp
    teams_test.cpp
  LIBRARIES volley_study volley_analysis)
add_dependencies(study_tests volley)
