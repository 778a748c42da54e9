# game/ is a project of its own, which scripts/test_compiled.sh builds against the real wick::compiled. This target
# is never built: it puts the game, avx2.cpp and benchmarks/builds into compile_commands.json, for
# clang-tidy and editors.
file(GLOB sources CONFIGURE_DEPENDS game/*.cpp ${PROJECT_SOURCE_DIR}/benchmarks/builds/*.cpp)
add_library(compiled_game OBJECT EXCLUDE_FROM_ALL ${sources} ${PROJECT_SOURCE_DIR}/src/avx2.cpp)
target_link_libraries(compiled_game PRIVATE wick::json)
target_compile_definitions(compiled_game PRIVATE WICK_DISPATCHES)
