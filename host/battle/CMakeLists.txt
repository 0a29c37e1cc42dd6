add_library(volley_engine STATIC
  assaults.cpp
  auras.cpp
  batch.cpp
  battle.cpp
  census.cpp
  charges.cpp
  commands.cpp
  crews.cpp
  engine.cpp
  errands.cpp
  game_orders.cpp
  groups.cpp
  inbox.cpp
  leak_causes.cpp
  network_orders.cpp
  networks.cpp
  objections.cpp
  opposition.cpp
  queries.cpp
  raid_schedule.cpp
  relocation.cpp
  restore.cpp
  rules.cpp
  saves.cpp
  script.cpp
  spawns.cpp
  tick.cpp
  tunings.cpp
  workload.cpp
  world.cpp
)
# Saves are written seldom, and their templates are slow to optimise.
set_source_files_properties(saves.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
target_link_libraries(volley_engine PUBLIC volley_api volley_defence volley_director volley_pilots volley_shots)
