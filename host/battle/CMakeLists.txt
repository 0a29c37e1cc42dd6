add_library(volley_engine STATIC
  battle.cpp
  defence_link.cpp
  defence_link_errands.cpp
  engine.cpp
  tick.cpp
  world.cpp
)
target_link_libraries(volley_engine PUBLIC volley_api PRIVATE volley_air volley_defence volley_world volley_scenario)
