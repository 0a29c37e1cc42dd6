# This folder also builds alone, for the GPU check: cmake -S kernels -B build-gpu
cmake_minimum_required(VERSION 3.25)
project(volley_kernels LANGUAGES CXX)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(VOLLEY_CUDA AUTO CACHE STRING "Build the cuda back end: ON, OFF, or AUTO if an nvcc that works is found")

# What every Volley target compiles with. Fused multiply-adds would change results between machines.
add_library(volley_options INTERFACE)
target_compile_features(volley_options INTERFACE cxx_std_20)
target_compile_options(volley_options INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off -fno-math-errno -fPIC -fno-semantic-interposition -Wall -Wextra -Wshadow -Werror=switch -Wno-missing-field-initializers>)
if(MINGW)
  # g++ for Windows spills AVX vectors to a stack that it has not aligned for them.
  target_compile_options(volley_options INTERFACE -Wa,-muse-unaligned-vector-move,-mbig-obj)
endif()
target_include_directories(volley_options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/.. ${CMAKE_CURRENT_SOURCE_DIR}/include)

find_package(Threads REQUIRED)
find_path(VOLLEY_RANDOM123_DIR Random123/philox.h HINTS ${CMAKE_CURRENT_SOURCE_DIR}/carried REQUIRED)

add_library(volley_kernels STATIC
  atmosphere.cpp backend.cpp grid.cpp ground.cpp scene.cpp slot_table.cpp space_index.cpp
  cpu/blocks.cpp cpu/cpu_backend.cpp cpu/thread_team.cpp device/link.cpp device/scene_copy.cpp device/thrust_host.cpp)
target_link_libraries(volley_kernels PUBLIC volley_options PRIVATE Threads::Threads)
target_include_directories(volley_kernels SYSTEM PUBLIC ${VOLLEY_RANDOM123_DIR})

# Only the GPU check can do without Highway.
find_package(hwy CONFIG QUIET)
if(hwy_FOUND)
  target_sources(volley_kernels PRIVATE cpu/simd_kernels.cpp)
  set_source_files_properties(cpu/simd_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Highway marks its NEON functions as needing `crypto`, and g++ will not inline them into an implicit constructor
    # that lacks the mark. No such instruction is used. One instruction set serves every Arm64 processor.
    set_source_files_properties(cpu/simd_kernels.cpp PROPERTIES
      COMPILE_OPTIONS -march=armv8-a+crypto COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Flight wants more vector registers than x86 has. Ordering its instructions first spills fewer.
    set_source_files_properties(cpu/simd_kernels.cpp PROPERTIES COMPILE_OPTIONS "-fschedule-insns;-fsched-pressure")
  endif()
  target_link_libraries(volley_kernels PRIVATE hwy::hwy)
  set_source_files_properties(backend.cpp PROPERTIES COMPILE_DEFINITIONS VOLLEY_HAS_HIGHWAY)
elseif(NOT PROJECT_IS_TOP_LEVEL)
  message(FATAL_ERROR "Volley needs Highway: install libhwy-dev")
endif()

if(VOLLEY_CUDA)
  include(device/find_nvcc.cmake)
  volley_find_nvcc(nvcc_fault)
  if(NOT nvcc_fault)
    include(device/cuda.cmake)
  elseif(VOLLEY_CUDA STREQUAL "AUTO")
    message(STATUS "Building without the cuda back end: ${nvcc_fault}")
  else()
    message(FATAL_ERROR "VOLLEY_CUDA is ${VOLLEY_CUDA}, but ${nvcc_fault}")
  endif()
endif()

# Debian's Thrust or the toolkit's. It gets its own namespace, so it can link beside a game's.
find_path(VOLLEY_THRUST_DIR thrust/sort.h PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} PATH_SUFFIXES cccl REQUIRED)
set(thrust_includes ${VOLLEY_THRUST_DIR} ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
list(TRANSFORM thrust_includes PREPEND -idirafter)
set_source_files_properties(device/thrust_host.cpp PROPERTIES
  COMPILE_OPTIONS "${thrust_includes}"
  COMPILE_DEFINITIONS "THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP;THRUST_WRAPPED_NAMESPACE=volley_thrust_host")

add_library(volley_drill STATIC EXCLUDE_FROM_ALL check/drill.cpp)
target_link_libraries(volley_drill PUBLIC volley_kernels)
add_executable(volley_gpu_check check/gpu_check.cpp)
target_link_libraries(volley_gpu_check PRIVATE volley_drill)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT VOLLEY_TESTS)
  set_target_properties(volley_gpu_check PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
