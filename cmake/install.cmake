# What `cmake --install` copies: the library, its headers and package files, and the program if it is built.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS volley_library volley_fuzzy_path EXPORT volley INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY host/include/ kernels/include/ TYPE INCLUDE)

# The library's dependencies are private, so its exported targets are the whole package file.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/volley)
install(EXPORT volley NAMESPACE volley:: FILE volley-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(volley-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/volley-config.cmake ${PROJECT_BINARY_DIR}/volley-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/volley.pc.in volley.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/volley.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(VOLLEY_PROGRAM)
  install(TARGETS volley)
  install(DIRECTORY scenarios examples DESTINATION ${CMAKE_INSTALL_DATADIR}/volley)
  install(DIRECTORY docs TYPE DOC)
  install(FILES README.md TYPE DOC OPTIONAL)
endif()
