# Installs the library's dependencies for another platform. Debian has no such packages for MinGW, so they are
# compiled from its source packages, unpacked in SOURCES. Their own build files would take several times as long,
# mostly over configuring, and Debian's zlib lacks the files that its own needs for Windows.
cmake_minimum_required(VERSION 3.25)
project(volley_dependencies LANGUAGES C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Installs TARGET so that find_package(TARGET) gives TARGET::TARGET.
function(install_package target)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION include)
  install(EXPORT ${target} NAMESPACE ${target}:: FILE ${target}-config.cmake DESTINATION lib/cmake/${target})
endfunction()

set(zlib ${SOURCES}/zlib)
file(GLOB zlib_sources ${zlib}/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
add_library(z STATIC ${zlib_sources})
install(TARGETS z)
install(FILES ${zlib}/zlib.h ${zlib}/zconf.h TYPE INCLUDE)

set(png ${SOURCES}/libpng1.6)
file(GLOB png_sources ${png}/png*.c)
list(REMOVE_ITEM png_sources ${png}/pngtest.c)
configure_file(${png}/scripts/pnglibconf.h.prebuilt pnglibconf.h COPYONLY)
add_library(png STATIC ${png_sources})
target_include_directories(png PRIVATE ${zlib} ${PROJECT_BINARY_DIR})
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)
install(TARGETS png)
install(FILES ${png}/png.h ${png}/pngconf.h ${PROJECT_BINARY_DIR}/pnglibconf.h TYPE INCLUDE)

add_library(hwy STATIC ${SOURCES}/highway/hwy/per_target.cc ${SOURCES}/highway/hwy/targets.cc)
target_include_directories(hwy PRIVATE ${SOURCES}/highway)
install_package(hwy)
install(DIRECTORY ${SOURCES}/highway/hwy TYPE INCLUDE FILES_MATCHING PATTERN *.h)

add_library(fmt STATIC ${SOURCES}/fmtlib/src/format.cc)
target_include_directories(fmt PRIVATE ${SOURCES}/fmtlib/include)
install_package(fmt)
install(DIRECTORY ${SOURCES}/fmtlib/include/fmt TYPE INCLUDE)

# The rest are headers alone, so this machine's serve. They are copied because /usr/include also has its libc.
add_library(tomlplusplus INTERFACE)
install_package(tomlplusplus)
install(DIRECTORY /usr/include/Random123 /usr/include/thrust /usr/include/toml++ /usr/include/utf8cpp TYPE INCLUDE)
