find_package(PNG REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(VOLLEY_UTF8_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# The stock catalogue becomes string literals, so that the program needs no files beside it.
file(GLOB stock_paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/catalogue/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stock_paths})
set(stock_entries "")
foreach(path IN LISTS stock_paths)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND stock_entries "      {\"${name}\", R\"stock(${text})stock\"},\n")
endforeach()
configure_file(stock_files.cpp.in stock_files.cpp @ONLY)

set(way_sources footing.cpp way_map.cpp ways.cpp)
add_library(volley_scenario STATIC
  ${way_sources}
  catalogue.cpp
  checks.cpp
  commands.cpp
  conditions.cpp
  doctrine_compiler.cpp
  document.cpp
  expression_compiler.cpp
  expression_machine.cpp
  file_signature.cpp
  fingerprint.cpp
  finish_air.cpp
  finish_defence.cpp
  finish_roster.cpp
  formation.cpp
  ground.cpp
  groups.cpp
  heightmap.cpp
  heightmap_esri.cpp
  heightmap_png.cpp
  idle_warnings.cpp
  input_file.cpp
  link.cpp
  names.cpp
  overrides.cpp
  read_fields.cpp
  reader.cpp
  reference.cpp
  resolved.cpp
  roll.cpp
  scenario.cpp
  schema.cpp
  shared_terrain.cpp
  suggest.cpp
  toml_parse.cpp
  toml_screen.cpp
  toml_write.cpp
  tuning.cpp
  value.cpp
  warnings.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/stock_files.cpp
)
target_link_libraries(volley_scenario PUBLIC volley_api volley_kernels PRIVATE fmt::fmt PNG::PNG tomlplusplus::tomlplusplus)
target_include_directories(volley_scenario SYSTEM PRIVATE ${VOLLEY_UTF8_INCLUDE})
# Reading is a small part of any run, and its templates are slow to optimise further.
target_compile_options(volley_scenario PRIVATE $<$<CONFIG:Release>:-O1>)
# Ways are found during a battle, so their speed does matter.
set_source_files_properties(${way_sources} PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_UNITY_BUILD_INCLUSION ON)
