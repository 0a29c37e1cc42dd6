option(VOLLEY_SDL "Read joysticks through SDL2, if it is found" ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(VOLLEY_ASIO_INCLUDE asio.hpp REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
if(VOLLEY_SDL)
  pkg_check_modules(VOLLEY_SDL2 IMPORTED_TARGET GLOBAL sdl2>=2.0.14)
endif()

add_library(volley_hil STATIC
  access.cpp
  client.cpp
  clock.cpp
  console_json.cpp
  console_link.cpp
  controls.cpp
  dashboard.cpp
  exchange.cpp
  joystick.cpp
  joystick_map.cpp
  line.cpp
  live.cpp
  panel.cpp
  picture.cpp
  serial_link.cpp
  session.cpp
  topics.cpp
  udp_link.cpp
  udp_peer.cpp
  web_server.cpp
)
target_include_directories(volley_hil SYSTEM PRIVATE ${VOLLEY_ASIO_INCLUDE})
target_link_libraries(volley_hil
  PUBLIC volley_api volley_engine Threads::Threads
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::HTTPLIB)

if(TARGET PkgConfig::VOLLEY_SDL2)
  target_sources(volley_hil PRIVATE sdl_link.cpp)
  target_link_libraries(volley_hil PRIVATE PkgConfig::VOLLEY_SDL2)
else()
  message(STATUS "Building without SDL2, so `volley live` will have no joysticks")
  target_sources(volley_hil PRIVATE no_sdl_link.cpp)
endif()

volley_embed_web(volley_hil FUNCTION volley::hil::console_bundle ENTRY web/main.js HTML web/index.html)
