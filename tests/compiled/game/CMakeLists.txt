# A game, in a debug build, against wick::compiled. It takes wick from WICK_SOURCE, or else from an installed package.
# With VARIANTS, it also makes REFERENCE with a header-only build, and tries other flags and ways of linking.
cmake_minimum_required(VERSION 3.21...3.31)
project(game LANGUAGES CXX)
enable_testing()

if(WICK_SOURCE)
    add_subdirectory(${WICK_SOURCE} wick)
else()
    find_package(wick REQUIRED COMPONENTS compiled)
endif()
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers -Werror)
add_compile_options(${warnings})
target_compile_options(wick_compiled PRIVATE ${warnings})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# add_part(NAME LIBRARY SOURCES... [FLAGS...])
function(add_part name library)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" FLAGS)
    add_library(${name} OBJECT ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PUBLIC ${library})
    target_compile_options(${name} PRIVATE ${arg_FLAGS})
    target_compile_definitions(${name} PRIVATE WICK_CHECK_INVARIANTS WICK_ASSERT=game::note_assertion)
endfunction()

# Links the libraries in the order given.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
function(add_game name)
    add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# expect_run(NAME GAME LANES [CPU])
function(expect_run name game lanes)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DGAME=$<TARGET_FILE:${game}> -DLANES=${lanes}
             -DCPU=${ARGN} -DREFERENCE=${REFERENCE} -DEFFECTS=${PROJECT_SOURCE_DIR}/../../../assets/effects
             -P ${PROJECT_SOURCE_DIR}/expect_run.cmake)
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED reference)
endfunction()

add_part(main wick::compiled main.cpp controls.cpp FLAGS -fno-exceptions)
add_part(own wick::compiled own_code.cpp)

# A linker takes the first copy that it meets of each inline function.
add_game(game_first main own)
add_library(whole_game STATIC)
target_link_libraries(whole_game PRIVATE main own)
add_game(avx2_first $<TARGET_PROPERTY:wick_compiled,BINARY_DIR>/wick_compiled_avx2-$<CONFIG>.o whole_game)
foreach(game game_first avx2_first)
    expect_run(${game} ${game} avx2)
    expect_run(${game}_without_avx ${game} sse2 Nehalem)
endforeach()
expect_run(avx2_first_without_avx2 avx2_first sse2 SandyBridge)

if(NOT VARIANTS)
    return()
endif()

add_part(header_only_parts wick::json main.cpp controls.cpp)
add_part(own_header_only wick::wick own_code.cpp)
add_game(header_only header_only_parts own_header_only)
expect_run(header_only header_only sse2)
set_tests_properties(header_only PROPERTIES FIXTURES_REQUIRED "" FIXTURES_SETUP reference)

add_game(mixed own_header_only main)
expect_run(mixed mixed avx2)

add_library(shared_game SHARED)
target_link_libraries(shared_game PRIVATE main own)
add_game(shared shared_game)
expect_run(shared shared avx2)
expect_run(shared_without_avx shared sse2 Nehalem)

add_part(own_avx2 wick::compiled own_code.cpp FLAGS -mavx2)
add_part(own_scalar wick::compiled own_code.cpp FLAGS -DWICK_FORCE_SCALAR)
foreach(lanes avx2 scalar)
    add_game(${lanes}_modules own_${lanes} main)
    expect_run(${lanes}_modules ${lanes}_modules avx2)
endforeach()

# It also shows that the runs under qemu can fail.
add_executable(avx2_world avx2_world.cpp)
target_link_libraries(avx2_world PRIVATE wick::compiled)
add_test(NAME avx2_world COMMAND avx2_world)
add_test(NAME avx2_world_needs_avx COMMAND sh -c "ulimit -c 0; qemu-x86_64 -cpu Nehalem \"$0\"; test $? = 132" $<TARGET_FILE:avx2_world>)

add_executable(other_layout EXCLUDE_FROM_ALL small.cpp)
target_link_libraries(other_layout PRIVATE wick::compiled)
target_compile_definitions(other_layout PRIVATE GLM_FORCE_INTRINSICS GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)
add_test(NAME other_layout COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --config $<CONFIG> --target other_layout)
set_tests_properties(other_layout PROPERTIES PASS_REGULAR_EXPRESSION "undefined[^\n]*NeedsTheSameGlmAndStdMacros")
