# Adds the cuda back end to volley_kernels.
if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER ${VOLLEY_NVCC})
endif()
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90)
endif()
enable_language(CUDA)
# CMake 3.25 does not know that nvcc takes C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# The arithmetic that makes a GPU's bits the same as a CPU's.
set(nvcc_flags --fmad=false --prec-div=true --prec-sqrt=true --ftz=false
  -Xcompiler=-ffp-contract=off,-fPIC)

add_library(volley_cuda STATIC device/cuda_backend.cu)
set_target_properties(volley_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY None UNITY_BUILD OFF)
# The PTX that goes into the program is kept, for check/check_ptx.cmake to read.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ptx)
target_compile_options(volley_cuda PRIVATE ${nvcc_flags} --keep --keep-dir=${CMAKE_CURRENT_BINARY_DIR}/ptx)
target_include_directories(volley_cuda PRIVATE .. include)
target_include_directories(volley_cuda SYSTEM PRIVATE ${VOLLEY_RANDOM123_DIR})

# The runtime is linked statically, so the program starts on a machine with no toolkit.
find_library(VOLLEY_CUDART cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
target_link_libraries(volley_cuda PRIVATE volley_kernels ${VOLLEY_CUDART} Threads::Threads ${CMAKE_DL_LIBS} rt)
target_link_libraries(volley_kernels PRIVATE volley_cuda)
set_property(SOURCE backend.cpp APPEND PROPERTY COMPILE_DEFINITIONS VOLLEY_HAS_CUDA)
