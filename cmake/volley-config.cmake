# find_package(volley) gives volley::volley and the header-only volley::fuzzy_path.
include("${CMAKE_CURRENT_LIST_DIR}/volley-targets.cmake")
