# The public headers.
add_library(volley_api INTERFACE)
target_include_directories(volley_api INTERFACE include)
target_link_libraries(volley_api INTERFACE volley_options)

add_subdirectory(scenario)
add_subdirectory(state)
add_subdirectory(units)
add_subdirectory(shots)
add_subdirectory(defence)
add_subdirectory(pilots)
add_subdirectory(director)
add_subdirectory(battle)
