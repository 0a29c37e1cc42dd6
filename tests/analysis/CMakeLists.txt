volley_test(analysis
  SOURCES
    crossing_test.cpp
    export_test.cpp
    replay_data_test.cpp
    statistics_test.cpp
    story_test.cpp
  LIBRARIES volley_analysis)
add_dependencies(analysis_tests volley)

volley_web_test(Reports report.test.mjs)
volley_web_test(ReplayPage replay_page.test.mjs)
