volley_test(state SOURCES fields_test.cpp save_test.cpp tables_test.cpp LIBRARIES volley_engine)

# bad_declarations.inl compiles as it stands, and must not with any one of these mistakes in it.
foreach(mistake NONE UNDECLARED_MEMBER POINTER)
  set(test Declarations.${mistake})
  add_test(NAME ${test} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -x c++ -D${mistake}
    -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/kernels/include ${CMAKE_CURRENT_SOURCE_DIR}/bad_declarations.inl)
  set_tests_properties(${test} PROPERTIES LABELS state)
endforeach()
set_tests_properties(Declarations.UNDECLARED_MEMBER Declarations.POINTER PROPERTIES WILL_FAIL ON)
