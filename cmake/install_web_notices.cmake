# Part of `cmake --install`: copies to `notices` the licence of each npm package that the web pages in `web` may bundle.
file(READ ${web}/package-lock.json lock)
string(JSON packages GET "${lock}" packages)
file(GLOB licences RELATIVE ${web} ${web}/node_modules/*/[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*)
foreach(licence IN LISTS licences)
  cmake_path(GET licence PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(JSON is_tool ERROR_VARIABLE absent GET "${packages}" ${folder} dev)
  # esbuild makes the bundles, and is not in them.
  if(NOT is_tool AND NOT name STREQUAL "esbuild")
    file(INSTALL ${web}/${licence} DESTINATION ${notices} RENAME ${name})
  endif()
endforeach()
