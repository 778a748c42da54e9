# Sets wick_header_version from include/wick/version.hpp, the one place that states it.
set(wick_version_header ${CMAKE_CURRENT_LIST_DIR}/../include/wick/version.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wick_version_header})
file(STRINGS ${wick_version_header} wick_header_version REGEX "^#define WICK_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM wick_header_version REPLACE "[^0-9]" "")
list(JOIN wick_header_version "." wick_header_version)
