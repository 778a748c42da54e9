# wick::import. Like wick::compiled, this folder is installed as it is and compiled by the game's own build. It includes
# none of the engine, so it goes with either wick::json or wick::compiled. Settings for it alone go on wick_import.
cmake_minimum_required(VERSION 3.21...3.31)

# It can go into a shared library, which then exports none of it.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
foreach(feature UNITY_BUILD CXX_SCAN_FOR_MODULES AUTOMOC AUTOUIC COMPILE_WARNING_AS_ERROR)
    set(CMAKE_${feature} OFF)
endforeach()

foreach(library pugixml stb tiff zlib)
    wick_require(${library})
endforeach()

# Parsing the headers is most of the cost of a file, so each folder is compiled as one. stb's macros stay apart.
file(GLOB readers CONFIGURE_DEPENDS *.cpp)
file(GLOB images CONFIGURE_DEPENDS images/*.cpp)
add_library(wick_import STATIC ${readers} ${images})
set_target_properties(wick_import PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${readers} PROPERTIES UNITY_GROUP readers)
set_source_files_properties(${images} PROPERTIES UNITY_GROUP images)
set_source_files_properties(images/stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(wick_import PUBLIC wick::json
                                  PRIVATE wick_dep::pugixml wick_dep::stb wick_dep::tiff wick_dep::zlib)

# Imported, so that a game can export its own targets that link it.
add_library(wick::import INTERFACE IMPORTED GLOBAL)
target_link_libraries(wick::import INTERFACE wick_import)
