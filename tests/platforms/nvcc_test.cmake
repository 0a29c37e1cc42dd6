# Configures kernels/ with an nvcc that answers as a real one does to a compiler newer than itself.
#   cmake -DKERNELS=folder -DSCRATCH=folder -DGENERATOR=name -P nvcc_test.cmake
file(REMOVE_RECURSE ${SCRATCH})
file(WRITE ${SCRATCH}/nvcc [[#!/bin/sh
[ "$1" != --version ] || exec echo "Cuda compilation tools, release 12.0, V12.0.140"
echo "host_config.h:132:2: error: #error -- unsupported GNU version!" >&2
exit 1
]])
file(CHMOD ${SCRATCH}/nvcc PERMISSIONS OWNER_READ OWNER_EXECUTE)

foreach(choice AUTO ON)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -S ${KERNELS} -B ${SCRATCH}/build -G ${GENERATOR} -DVOLLEY_NVCC=${SCRATCH}/nvcc
            -DVOLLEY_CUDA=${choice} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    RESULT_VARIABLE status_${choice} OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT output MATCHES "unsupported[ \n]+GNU")
    message(FATAL_ERROR "VOLLEY_CUDA=${choice} does not pass on nvcc's complaint:\n${output}")
  endif()
endforeach()
if(NOT status_AUTO EQUAL 0 OR status_ON EQUAL 0)
  message(FATAL_ERROR "Only ON should fail, but AUTO gave ${status_AUTO} and ON gave ${status_ON}")
endif()
file(READ ${SCRATCH}/build/compile_commands.json commands)
if(commands MATCHES "VOLLEY_HAS_CUDA|cuda_backend" OR NOT commands MATCHES "cpu_backend")
  message(FATAL_ERROR "AUTO did not give a build for the CPU alone")
endif()
