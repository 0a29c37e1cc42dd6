# Instruments everything, when VOLLEY_SANITIZE names what -fsanitize takes.
if(VOLLEY_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${VOLLEY_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${VOLLEY_SANITIZE})
  if(VOLLEY_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_compile_definitions(__SANITIZE_ADDRESS__)  # As g++ does.
  endif()
  # With its inlining forced, the instrumented flight kernel is one function that takes many minutes to compile.
  add_compile_definitions(always_inline=unused)
  # Each instruction set is one more copy of the same flight source, and slow to instrument.
  add_compile_definitions("HWY_BROKEN_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)")
endif()

# Call it once every target exists.
function(volley_adjust_sanitized_targets)
  # Thrust chooses overloads through null pointers to empty tags.
  set_property(SOURCE kernels/device/thrust_host.cpp TARGET_DIRECTORY volley_kernels
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=null,object-size)
  # These take longer to instrument and optimise than their tests take to run unoptimised.
  foreach(target volley_analysis volley_commands volley_hil volley_library volley_program_benches volley_study)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endforeach()
  set_property(SOURCE host/battle/saves.cpp TARGET_DIRECTORY volley_engine APPEND PROPERTY COMPILE_OPTIONS -O0)
endfunction()
