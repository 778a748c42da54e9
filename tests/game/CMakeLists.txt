# What a game does with effects from files. They need no kernels of their own, and so are quick to compile.
file(GLOB suites CONFIGURE_DEPENDS *.cpp)
add_executable(game_tests ${suites} ../support/allocations.cpp)
target_link_libraries(game_tests PRIVATE wick_test_library wick_dep::catch2)
set_target_properties(game_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(../support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
wick_warnings(game_tests)
wick_test_options(game_tests)
wick_add_suites(game game_tests ${suites})
