# Reads what nvcc made of the kernels. Fails on any instruction that could give other bits than a CPU's,
# and on register spills in the flight kernel.
# Usage: cmake -DKEPT=<nvcc's --keep-dir> -DPTXAS=ptxas -P check_ptx.cmake
file(GLOB listings ${KEPT}/*.ptx)
if(NOT listings)
  message(FATAL_ERROR "There is no PTX in ${KEPT}")
endif()

foreach(listing IN LISTS listings)
  file(STRINGS ${listing} rounded REGEX "mul\\.rn\\.f32")
  if(NOT rounded)
    message(FATAL_ERROR "${listing} has no float arithmetic, so it is not the kernels")
  endif()
  # With no rounding mode of its own, the assembler is free to fuse a multiply with an add.
  file(STRINGS ${listing} inexact REGEX "[ \t](fma|mad\\.r[nzmp])\\.|\\.approx|\\.ftz|\\.full|[ \t](mul|add|sub)\\.f(32|64)")
  if(inexact)
    list(GET inexact 0 first)
    message(FATAL_ERROR "${listing} has arithmetic that may differ from a CPU's, such as: ${first}")
  endif()

  file(STRINGS ${listing} target REGEX "^\\.target sm_")
  string(REGEX MATCH "sm_[0-9]+" architecture "${target}")
  file(STRINGS ${listing} entry REGEX "\\.entry .*FlyStep")
  string(REGEX MATCH "_Z[A-Za-z0-9_]+" entry "${entry}")
  execute_process(COMMAND ${PTXAS} -v --fmad=false -arch=${architecture} --entry ${entry} ${listing} -o ${KEPT}/flight.cubin
    ERROR_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)
  if(NOT report MATCHES "([0-9]+) bytes spill stores, ([0-9]+) bytes spill loads[^U]*Used ([0-9]+) registers")
    message(FATAL_ERROR "ptxas did not report on the flight kernel:\n${report}")
  endif()
  if(CMAKE_MATCH_1 GREATER 0 OR CMAKE_MATCH_2 GREATER 0)
    message(FATAL_ERROR "The flight kernel spills registers on ${architecture}:\n${report}")
  endif()
  message(STATUS "${architecture}: exact arithmetic; the flight kernel uses ${CMAKE_MATCH_3} registers and spills none")
endforeach()
