find_package(ZLIB REQUIRED)

add_library(volley_state STATIC compare.cpp save.cpp save_file.cpp tally.cpp)
target_link_libraries(volley_state PUBLIC volley_api volley_kernels volley_scenario fmt::fmt PRIVATE ZLIB::ZLIB)
