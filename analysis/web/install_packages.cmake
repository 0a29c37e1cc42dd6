# Installs package-lock.json's packages beside this script, unless they are there already.
#   cmake [-DNPM=path] -P install_packages.cmake
# Every build tree shares the one copy, so the work is done under a lock.
if(NOT NPM)
  set(NPM npm)
endif()
set(web ${CMAKE_CURRENT_LIST_DIR})
set(stamp ${web}/node_modules/.volley-installed)

file(LOCK ${web}/.cache DIRECTORY)
file(SHA256 ${web}/package-lock.json wanted)
if(EXISTS ${stamp})
  file(READ ${stamp} installed)
endif()
if(NOT "${installed}" STREQUAL "${wanted}")
  execute_process(
    COMMAND ${NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
    WORKING_DIRECTORY ${web} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${stamp} ${wanted})
endif()
