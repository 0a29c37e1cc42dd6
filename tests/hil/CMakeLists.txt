find_package(nlohmann_json REQUIRED)

volley_test(hil
  SOURCES
    joystick_test.cpp
    links_test.cpp
    orders_test.cpp
    picture_test.cpp
    protocol_test.cpp
    program_test.cpp
    session_test.cpp
    sketch_test.cpp
  LIBRARIES volley_hil nlohmann_json::nlohmann_json)
add_dependencies(hil_tests volley)

if(TARGET PkgConfig::VOLLEY_SDL2)
  target_link_libraries(hil_tests PRIVATE PkgConfig::VOLLEY_SDL2)
  target_compile_definitions(hil_tests PRIVATE VOLLEY_HAS_SDL)
endif()

# The sketch is built as the Arduino IDE would build it for an Uno, and run in simavr.
find_program(VOLLEY_AVR_GCC avr-gcc)
find_program(VOLLEY_AVR_OBJCOPY avr-objcopy)
find_path(VOLLEY_ARDUINO cores/arduino/Arduino.h PATHS /usr/share/arduino/hardware/arduino/avr)
find_path(VOLLEY_SIMAVR_INCLUDE sim_avr.h PATH_SUFFIXES simavr)
find_library(VOLLEY_SIMAVR simavr)
if(VOLLEY_AVR_GCC AND VOLLEY_AVR_OBJCOPY AND VOLLEY_ARDUINO AND VOLLEY_SIMAVR_INCLUDE AND VOLLEY_SIMAVR)
  set(sketch ${PROJECT_SOURCE_DIR}/hil/sketch/volley_panel/volley_panel.ino)
  set(core ${VOLLEY_ARDUINO}/cores/arduino)
  set(firmware ${CMAKE_CURRENT_BINARY_DIR}/volley_panel)
  set(uno -mmcu=atmega328p -Os -ffunction-sections -fdata-sections -DF_CPU=16000000L -DARDUINO=10807
    -DDECIMAL_DIG=__DECIMAL_DIG__ -I${core} -I${VOLLEY_ARDUINO}/variants/standard)
  set(core_c hooks.c wiring.c wiring_analog.c wiring_digital.c)
  set(core_cpp abi.cpp HardwareSerial.cpp HardwareSerial0.cpp main.cpp Print.cpp)
  list(TRANSFORM core_c REPLACE "\\.c$" ".o" OUTPUT_VARIABLE core_objects)
  list(TRANSFORM core_c PREPEND ${core}/)
  list(TRANSFORM core_cpp PREPEND ${core}/)
  add_custom_command(OUTPUT ${firmware}.bin
    COMMAND ${VOLLEY_AVR_GCC} ${uno} -std=gnu11 -c ${core_c}
    COMMAND ${VOLLEY_AVR_GCC} ${uno} -std=gnu++11 -Wall -Wextra -Werror -include Arduino.h -x c++ -c ${sketch}
      -o ${firmware}.o
    COMMAND ${VOLLEY_AVR_GCC} ${uno} -std=gnu++11 -fno-exceptions -fno-threadsafe-statics -Wl,--gc-sections
      ${firmware}.o ${core_objects} ${core_cpp} -o ${firmware}.elf
    COMMAND ${VOLLEY_AVR_OBJCOPY} -O binary -R .eeprom ${firmware}.elf ${firmware}.bin
    DEPENDS ${sketch}
    COMMENT "Building the panel's sketch for an Arduino Uno" VERBATIM)
  target_sources(hil_tests PRIVATE ${firmware}.bin)
  target_compile_definitions(hil_tests PRIVATE VOLLEY_FIRMWARE="${firmware}.bin")
  target_include_directories(hil_tests SYSTEM PRIVATE ${VOLLEY_SIMAVR_INCLUDE})
  target_link_libraries(hil_tests PRIVATE ${VOLLEY_SIMAVR})
endif()

volley_web_test(console console.test.mjs)
volley_web_test(ConsoleGames console_games.test.mjs)
volley_web_test(ConsoleConnection console_connection.test.mjs)
