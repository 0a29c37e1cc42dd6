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

# Each folder uses only those before it in this list, and live.cpp puts them together.
#   clock/      when each tick is due
#   protocol/   the syntax of the lines that devices send
#   picture/    what the player's team knows, and its messages
#   session/    what the player may do, what became of it, and each device's conversation
#   links/      who may connect, and the serial and UDP links
#   joysticks/  the joystick link, and maps for two devices
#   console/    the web console's server and page
#   panel/      the terminal panel; sketch/ is the same for an Arduino
add_library(volley_hil STATIC
  clock/clock.cpp
  console/console_link.cpp
  console/relay.cpp
  console/state_json.cpp
  console/web_server.cpp
  console/world_json.cpp
  joysticks/joystick.cpp
  joysticks/joystick_map.cpp
  links/access.cpp
  links/serial_link.cpp
  links/udp_link.cpp
  links/udp_peer.cpp
  live.cpp
  panel/client.cpp
  panel/dashboard.cpp
  panel/panel.cpp
  picture/briefing.cpp
  picture/journal.cpp
  picture/lookout.cpp
  picture/observer.cpp
  picture/own_fire.cpp
  picture/reporter.cpp
  picture/words.cpp
  protocol/line.cpp
  session/controls.cpp
  session/dispatcher.cpp
  session/exchange.cpp
  session/order_book.cpp
  session/session.cpp
  session/topics.cpp
)
target_include_directories(volley_hil SYSTEM PRIVATE ${VOLLEY_ASIO_INCLUDE})
target_link_libraries(volley_hil
  PUBLIC volley_api volley_engine Threads::Threads
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::HTTPLIB)

# Newer releases of httplib call OpenSSL from their header, and their pkg-config file does not say so.
if(HTTPLIB_CFLAGS MATCHES CPPHTTPLIB_OPENSSL_SUPPORT)
  pkg_check_modules(VOLLEY_CRYPTO REQUIRED IMPORTED_TARGET GLOBAL libcrypto)
  target_link_libraries(volley_hil PRIVATE PkgConfig::VOLLEY_CRYPTO)
endif()

if(TARGET PkgConfig::VOLLEY_SDL2)
  target_sources(volley_hil PRIVATE joysticks/sdl_link.cpp)
  target_link_libraries(volley_hil PRIVATE PkgConfig::VOLLEY_SDL2)
else()
  message(STATUS "Building without SDL2, so `volley live` will have no joysticks")
  target_sources(volley_hil PRIVATE joysticks/no_sdl_link.cpp)
endif()

volley_embed_web(volley_hil FUNCTION volley::hil::console_bundle
  ENTRY console/web/main.js HTML console/web/index.html)
