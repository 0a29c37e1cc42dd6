include(web/web.cmake)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# What happened to each shot and unit of a recording, and the words for it.
add_library(volley_story STATIC
  story/cast.cpp
  story/incoming.cpp
  story/scenario_facts.cpp
  story/setbacks.cpp
  story/story.cpp
  story/wording.cpp
)
target_link_libraries(volley_story PUBLIC volley_record PRIVATE volley_scenario fmt::fmt)

add_library(volley_analysis STATIC
  export/acmi.cpp
  export/export.cpp
  report/movers.cpp
  report/page.cpp
  report/path.cpp
  report/report.cpp
  report/run_page.cpp
  report/sampler.cpp
  report/study_page.cpp
  report/tally.cpp
  statistics/crossing.cpp
  statistics/estimate.cpp
  statistics/expectation.cpp
  statistics/measure.cpp
  statistics/saturation.cpp
  statistics/study_answer.cpp
  statistics/study_json.cpp
  statistics/study_statistics.cpp
  statistics/study_text.cpp
)
target_link_libraries(volley_analysis
  PUBLIC volley_record volley_story
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
volley_embed_web(volley_analysis FUNCTION volley::analysis::run_bundle ENTRY web/run/main.js HTML web/run/page.html)
volley_embed_web(volley_analysis FUNCTION volley::analysis::study_bundle
  ENTRY web/study/main.js HTML web/study/page.html)
