# The network decides from its reports alone. A test holds it to the few headers that it may include.
add_library(volley_defence STATIC
  beats.cpp
  channels.cpp
  check.cpp
  data_link.cpp
  doctrine.cpp
  fire_support.cpp
  forecast.cpp
  gates.cpp
  interceptor.cpp
  launchers.cpp
  network.cpp
  rack_search.cpp
  radar.cpp
  scheduler.cpp
  sequencer.cpp
  spot_index.cpp
  status.cpp
  urgency.cpp
)
# Its files call each other for every track, so they gain from being compiled as one.
set_target_properties(volley_defence PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(volley_defence PUBLIC volley_shots)
