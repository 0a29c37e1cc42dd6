# Included by the project() command of Volley, to build it much sooner than a release.
# -fexpensive-optimizations lets g++ fuse multiply-adds at -O1, as it would at -O2 unless it were told not to.
add_compile_options(-O1 -fexpensive-optimizations)
# cmake/sanitizers.cmake explains these.
add_compile_definitions(always_inline=unused "HWY_BROKEN_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)")

# These do too little in a battle to repay optimising.
function(volley_optimise_less)
  foreach(target volley_library volley_scenario volley_state)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
  set_property(SOURCE host/battle/saves.cpp TARGET_DIRECTORY volley_engine APPEND PROPERTY COMPILE_OPTIONS -O0)
endfunction()
# MinGW's assembler and archiver take minutes over the many small sections of unoptimised code.
if(NOT WIN32)
  cmake_language(DEFER CALL volley_optimise_less)
endif()
