# The Python package. The target volley_wheel lays it out in python/package, and packs it into dist/.
set(VOLLEY_PYTHON_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python for which the wheel is built")
set(Python_EXECUTABLE ${VOLLEY_PYTHON_EXECUTABLE})
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  set(PYBIND11_NOPYTHON ON)
  find_package(pybind11 2.10 CONFIG)
endif()
if(NOT Python_FOUND OR NOT pybind11_FOUND)
  set(severity WARNING)
  if(VOLLEY_PYTHON)
    set(severity FATAL_ERROR)
  endif()
  message(${severity} "The Python package needs Python 3.11 and pybind11: run ./dev install python")
  return()
endif()

Python_add_library(volley_python MODULE WITH_SOABI
  native/arguments.cpp native/arrays.cpp native/batch.cpp native/battle.cpp native/command.cpp
  native/module.cpp native/results.cpp native/rows.cpp native/scenario.cpp)
target_link_libraries(volley_python PRIVATE volley_library volley_options pybind11::headers)
# pybind11's templates are slow to optimise, and a call spends little time in them.
target_compile_options(volley_python PRIVATE $<$<CONFIG:Release>:-O1>)
# Unlike a RUNPATH, an RPATH also finds the libraries that libvolley needs.
target_link_options(volley_python PRIVATE LINKER:--disable-new-dtags)
set_target_properties(volley_python PROPERTIES
  OUTPUT_NAME _core
  CXX_VISIBILITY_PRESET hidden
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH $ORIGIN/lib)

set(notices ${VOLLEY_LIBRARY_NOTICES})
volley_add_debian_notices(notices pybind11:pybind11-dev)
if(VOLLEY_PYTHON AND VOLLEY_MISSING_NOTICES)
  list(JOIN VOLLEY_MISSING_NOTICES ", " missing)
  message(WARNING "No notice was found for ${missing}. Before you pass the wheel on, see VOLLEY_NOTICE_DIR.")
endif()
list(TRANSFORM notices PREPEND --notice=)
set(package ${CMAKE_CURRENT_BINARY_DIR}/package)
file(GLOB python_sources CONFIGURE_DEPENDS volley/*.py volley/*.pyi volley/py.typed)
add_custom_command(OUTPUT wheel.stamp
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/pack_wheel.py
    --version ${PROJECT_VERSION} --module $<TARGET_FILE:volley_python> --library $<TARGET_SONAME_FILE:volley_library>
    ${notices} --tree ${package} --out ${PROJECT_BINARY_DIR}/dist ${python_sources}
  COMMAND ${CMAKE_COMMAND} -E touch wheel.stamp
  DEPENDS pack_wheel.py volley_python volley_library ${python_sources}
  COMMENT "Packing the wheel"
  VERBATIM)
add_custom_target(volley_wheel ALL DEPENDS wheel.stamp)

add_executable(volley_batch_bench bench/batch_bench.cpp)
target_link_libraries(volley_batch_bench PRIVATE volley_library volley_options)

if(VOLLEY_TESTS)
  set(environment
    PYTHONPATH=${package} PYTHONDONTWRITEBYTECODE=1 PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    MPLCONFIGDIR=${CMAKE_CURRENT_BINARY_DIR}/matplotlib VOLLEY_BUILD_DIR=${PROJECT_BINARY_DIR})
  foreach(name scenario command battle arrays batch threads study stubs wheel programs)
    add_test(NAME python.${name}
      COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/tests/test_${name}.py)
    set_tests_properties(python.${name} PROPERTIES LABELS python TIMEOUT 300 ENVIRONMENT "${environment}")
  endforeach()
endif()
