include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pinwheel)
install(TARGETS pinwheel EXPORT pinwheel-targets)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT pinwheel-targets NAMESPACE pinwheel:: DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

write_basic_package_version_file(pinwheel-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/pinwheel-config.cmake.in pinwheel-config.cmake @ONLY)
install(FILES cmake/dependencies.cmake cmake/embed_assets.cmake cmake/pinwheel_add_game.cmake cmake/toolchain.cmake
              ${PROJECT_BINARY_DIR}/pinwheel-config.cmake ${PROJECT_BINARY_DIR}/pinwheel-config-version.cmake
        DESTINATION ${package_dir})
