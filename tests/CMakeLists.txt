wick_require(catch2)
find_package(Threads REQUIRED)
find_package(TBB CONFIG QUIET)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support EXCLUDE REGEX "/catch_main\\.cpp$")

add_executable(wick_tests ${support} support/catch.hpp)
set_target_properties(wick_tests PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(wick_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(wick_tests PRIVATE wick::wick wick_dep::catch2 Threads::Threads)
target_precompile_headers(wick_tests PRIVATE support/catch.hpp <wick/wick.hpp>)
wick_warnings(wick_tests)
wick_test_options(wick_tests)
if(TBB_FOUND)
    target_link_libraries(wick_tests PRIVATE TBB::tbb)
    target_compile_definitions(wick_tests PRIVATE WICK_HAS_TBB)
endif()

# One CTest entry a layer. A layer's tests are compiled as one file, which is several times quicker, so
# names at file scope must differ within a folder.
set_target_properties(wick_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(layer math core modules output world)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(sources)
        target_sources(wick_tests PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
        list(TRANSFORM sources REPLACE "^.*/([^/]+)\\.cpp$" "[#\\1]" OUTPUT_VARIABLE tags)
        list(JOIN tags "," tags)
        add_test(NAME unit.${layer} COMMAND wick_tests --filenames-as-tags "${tags}")
        set_tests_properties(unit.${layer} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "No tests ran")
    endif()
endforeach()

# The sources of wick::compiled, with the tests' assertions. The programs that link it share one copy of what is slow to
# compile. They run its engine so much that optimising that saves time.
add_library(wick_test_library STATIC ${PROJECT_SOURCE_DIR}/src/engine.cpp ${PROJECT_SOURCE_DIR}/src/loader.cpp)
target_link_libraries(wick_test_library PUBLIC wick::json)
target_compile_definitions(wick_test_library PUBLIC WICK_COMPILED)
wick_warnings(wick_test_library)
wick_test_options(wick_test_library)
if(NOT MSVC AND WICK_TEST_OPTIMIZATION STREQUAL "-O0")
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/engine.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()

# They are slow, so scripts/test.sh leaves them to CI. Their label is "builds".
option(WICK_TEST_BUILDS "Test other ways to build wick: packages, mixed flags, plug-ins, no exceptions, and mistakes" OFF)

# Adds the CTest entry LABEL.NAME for each further argument NAME.cpp, which runs that file's cases in `program`.
function(wick_add_suites label program)
    foreach(suite IN LISTS ARGN)
        cmake_path(GET suite STEM name)
        add_test(NAME ${label}.${name} COMMAND ${program} --filenames-as-tags "[#${name}]")
        set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} FAIL_REGULAR_EXPRESSION "No tests ran")
    endforeach()
endfunction()

# Every other kind of test has a folder with its own CMakeLists.txt.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists\\.txt$" "")
if(NOT WICK_BUILD_EXAMPLES)
    list(REMOVE_ITEM suites examples gpu)
endif()
if(NOT TARGET editor_parts)
    list(REMOVE_ITEM suites editor)
endif()
if(NOT WICK_TEST_BUILDS)
    list(REMOVE_ITEM suites bits compile_errors packaging)
endif()
foreach(suite IN LISTS suites)
    add_subdirectory(${suite})
endforeach()

# The tests run these briefly too.
foreach(target gallery_pages game_parts player_parts wick_convert)
    if(TARGET ${target})
        wick_test_options(${target})
    endif()
endforeach()
wick_share_header(wick bounce confetti fireworks galaxy gallery gallery_pages player rain smoke sparks gpu_link_order)
wick_share_header(json compat_files compat_v0_2 editing_tests editor_parts editor_tests game_parts game_tests gpu_tests
    import_tests io_failed_poll io_harness io_plugin_host io_tests player_parts property_cases property_tests recipe_tests
    tune wick_convert)
