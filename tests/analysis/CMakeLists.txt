volley_test(analysis
  SOURCES
    export_test.cpp
    replay_data_test.cpp
    statistics_test.cpp
  LIBRARIES volley_analysis)
add_dependencies(analysis_tests volley)

volley_web_test(Reports report.test.mjs)
