# An overlay port: it installs the copy of wick that it lies in. Its features only bring the libraries that a component needs.
get_filename_component(source "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(VCPKG_BUILD_TYPE release) # Nothing is compiled.

vcpkg_cmake_configure(SOURCE_PATH "${source}" OPTIONS -DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF)
vcpkg_cmake_install()

# find_package looks in share/cmake/wick too, and the package finds its headers from there.
set(VCPKG_POLICY_SKIP_MISPLACED_CMAKE_FILES_CHECK enabled)
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/share/doc")
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${source}/LICENSE")
