# Builds web pages into the program, and runs browser tests.
find_program(VOLLEY_NODE NAMES node nodejs)
find_program(VOLLEY_NPM npm)
if(NOT VOLLEY_NODE OR NOT VOLLEY_NPM)
  message(FATAL_ERROR "The program's web pages are built with Node.js and npm (Debian's nodejs and npm). "
                      "Install them, or build the library alone with -DVOLLEY_PROGRAM=OFF.")
endif()

add_custom_target(volley_web_packages
  COMMAND ${CMAKE_COMMAND} -DNPM=${VOLLEY_NPM} -P ${CMAKE_CURRENT_LIST_DIR}/install_packages.cmake
  COMMENT "Checking the web packages" VERBATIM)

# volley_embed_web(TARGET FUNCTION ns::name ENTRY main.js [HTML page.html]) bundles main.js with all that it
# imports, style sheets included, and defines `volley::WebBundle ns::name()` (see bundle.hpp) in TARGET.
function(volley_embed_web target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;ENTRY;HTML" "")
  set(web ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  string(MAKE_C_IDENTIFIER ${arg_FUNCTION} name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  cmake_path(ABSOLUTE_PATH arg_ENTRY)
  if(arg_HTML)
    cmake_path(ABSOLUTE_PATH arg_HTML)
  endif()
  add_custom_command(OUTPUT ${source}
    COMMAND ${VOLLEY_NODE} ${web}/bundle.js ${arg_ENTRY} ${source} ${arg_FUNCTION} ${arg_HTML}
    DEPENDS ${web}/bundle.js ${web}/package-lock.json ${arg_ENTRY} ${arg_HTML}
    DEPFILE ${source}.d
    COMMENT "Bundling ${arg_FUNCTION}" VERBATIM)
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
  add_dependencies(${target} volley_web_packages)
endfunction()

# volley_web_test(NAME FILE.test.mjs) runs the file with `node --test`, under the label `web`.
function(volley_web_test name file)
  cmake_path(ABSOLUTE_PATH file)
  add_test(NAME ${name} COMMAND ${VOLLEY_NODE} --test ${file})
  set_tests_properties(${name} PROPERTIES LABELS web TIMEOUT 600 RESOURCE_LOCK browser
    ENVIRONMENT "VOLLEY_PROGRAM=${PROJECT_BINARY_DIR}/volley")
endfunction()
