include(web/web.cmake)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# The wording of a threat's story. It needs only the public headers.
add_library(volley_story STATIC story/story.cpp)
target_link_libraries(volley_story PUBLIC volley_api PRIVATE fmt::fmt)

add_library(volley_analysis STATIC
  export/acmi.cpp
  export/export.cpp
  report/movers.cpp
  report/page.cpp
  report/path.cpp
  report/report.cpp
  report/run_page.cpp
  report/sampler.cpp
  report/stories.cpp
  report/study_page.cpp
  report/tally.cpp
  statistics/estimate.cpp
  statistics/saturation.cpp
  statistics/study_statistics.cpp
  statistics/study_text.cpp
)
target_link_libraries(volley_analysis
  PUBLIC volley_record
  PRIVATE volley_story fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
volley_embed_web(volley_analysis FUNCTION volley::analysis::run_bundle ENTRY web/run/main.js HTML web/run/page.html)
volley_embed_web(volley_analysis FUNCTION volley::analysis::study_bundle
  ENTRY web/study/main.js HTML web/study/page.html)
