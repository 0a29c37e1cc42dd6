add_library(volley_files STATIC output_file.cpp)
target_link_libraries(volley_files PUBLIC volley_api)
