# A relocatable package that is the same on every architecture.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(wick_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/wick)
set_target_properties(wick_deterministic PROPERTIES EXPORT_NAME deterministic)

install(DIRECTORY include/wick DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src DESTINATION ${wick_package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wick)
install(TARGETS wick wick_deterministic EXPORT wickTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT wickTargets NAMESPACE wick:: DESTINATION ${wick_package_dir})

write_basic_package_version_file(wickConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/wickConfig.cmake cmake/usage.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/wickConfigVersion.cmake
        DESTINATION ${wick_package_dir})
