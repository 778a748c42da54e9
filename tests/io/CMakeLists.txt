file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
add_library(io_harness STATIC ${harness})
set_target_properties(io_harness PROPERTIES UNITY_BUILD ON)
target_include_directories(io_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(io_harness PUBLIC wick_test_library)
target_compile_definitions(io_harness PUBLIC WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Parsing the headers is most of the cost of a file, so the suites are compiled as one.
file(GLOB suites CONFIGURE_DEPENDS *.cpp)
add_executable(io_tests ${suites})
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(io_tests PRIVATE io_harness wick_dep::catch2)
set_target_properties(io_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
wick_add_suites(io io_tests ${suites})

# Writes assets/effect.schema.json and the tables of docs/modules.md.
add_custom_target(effect_reference VERBATIM DEPENDS io_tests
    COMMAND ${CMAKE_COMMAND} -E env WICK_UPDATE_REFERENCE=1 $<TARGET_FILE:io_tests> "*is current")

# It replaces operator new.
add_executable(io_failed_poll programs/failed_poll.cpp)
target_link_libraries(io_failed_poll PRIVATE io_harness)
add_test(NAME io.failed_poll COMMAND io_failed_poll)
set_tests_properties(io.failed_poll PROPERTIES LABELS io)
set(targets io_harness io_tests io_failed_poll)

if(WICK_TEST_BUILDS)
    add_executable(io_no_exceptions programs/no_exceptions.cpp)
    target_link_libraries(io_no_exceptions PRIVATE wick::json)
    if(NOT MSVC)
        target_compile_options(io_no_exceptions PRIVATE -fno-exceptions -fno-rtti)
    endif()
    add_test(NAME io.no_exceptions COMMAND io_no_exceptions ${PROJECT_SOURCE_DIR}/assets/effects/candle.json)

    # The folder comes first in the search, and its <nlohmann/json.hpp> stops the build.
    file(CONFIGURE OUTPUT no_json/nlohmann/json.hpp CONTENT "#error descriptions must not need JSON\n")
    add_executable(io_no_json programs/no_json.cpp)
    target_include_directories(io_no_json BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/no_json)
    target_link_libraries(io_no_json PRIVATE wick::wick)
    add_test(NAME io.no_json COMMAND io_no_json)

    add_library(io_plugin SHARED programs/plugin.cpp)
    target_link_libraries(io_plugin PRIVATE wick::wick)
    add_executable(io_plugin_host programs/plugin_host.cpp)
    target_link_libraries(io_plugin_host PRIVATE io_plugin io_harness)
    set_target_properties(io_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(NOT MSVC AND NOT WICK_SANITIZE) # UBSan reads the RTTI of each object that it makes a virtual call on.
        target_compile_options(io_plugin PRIVATE -fno-rtti)
    endif()
    add_test(NAME io.plugin COMMAND io_plugin_host)

    set_tests_properties(io.no_exceptions io.no_json io.plugin PROPERTIES LABELS builds)
    list(APPEND targets io_no_exceptions io_no_json io_plugin io_plugin_host)
endif()

foreach(target IN LISTS targets)
    wick_warnings(${target})
    wick_test_options(${target})
endforeach()

# Built only on request. programs/fuzz.cpp says how to run it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(io_fuzz EXCLUDE_FROM_ALL programs/fuzz.cpp ${harness})
    target_include_directories(io_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(io_fuzz PRIVATE wick::json)
    target_compile_options(io_fuzz PRIVATE -fsanitize=fuzzer)
    target_link_options(io_fuzz PRIVATE -fsanitize=fuzzer)
    wick_warnings(io_fuzz)
    wick_test_options(io_fuzz)
endif()
