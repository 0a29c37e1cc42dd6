volley_test(kernels
  SOURCES backend_test.cpp device_test.cpp fuzzy_path_test.cpp geometry_test.cpp maths_test.cpp space_index_test.cpp
  LIBRARIES volley_drill)

if(TARGET volley_cuda)
  get_filename_component(toolkit ${VOLLEY_NVCC} DIRECTORY)
  add_test(NAME Ptx.HasExactArithmeticAndNoSpills
    COMMAND ${CMAKE_COMMAND} -DKEPT=${PROJECT_BINARY_DIR}/kernels/ptx -DPTXAS=${toolkit}/ptxas
            -P ${PROJECT_SOURCE_DIR}/kernels/check/check_ptx.cmake)
  set_tests_properties(Ptx.HasExactArithmeticAndNoSpills PROPERTIES LABELS kernels)
endif()
