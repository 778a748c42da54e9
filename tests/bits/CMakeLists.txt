# One program made of files that are built with different flags. The baseline comes first, so that the linker
# takes its copy of each inline function that they share.
add_executable(wick_mixed_flags mixed_flags.cpp)
target_link_libraries(wick_mixed_flags PRIVATE wick::wick wick_dep::catch2)
wick_warnings(wick_mixed_flags)
wick_test_options(wick_mixed_flags)
add_test(NAME bits.mixed_flags COMMAND wick_mixed_flags)
set_tests_properties(bits.mixed_flags PROPERTIES LABELS builds)

function(add_lanes_build name)
    add_library(wick_lanes_${name} OBJECT lanes_build.cpp)
    target_compile_definitions(wick_lanes_${name} PRIVATE WICK_TEST_FRAME=${name}_frame)
    target_compile_options(wick_lanes_${name} PRIVATE ${ARGN})
    target_link_libraries(wick_lanes_${name} PRIVATE wick::wick)
    wick_warnings(wick_lanes_${name})
    wick_test_options(wick_lanes_${name})
    target_link_libraries(wick_mixed_flags PRIVATE wick_lanes_${name})
endfunction()

add_lanes_build(default)
add_lanes_build(scalar -DWICK_FORCE_SCALAR)
set_target_properties(wick_lanes_scalar PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Lint the file once.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
    add_lanes_build(avx2 -mavx2 -mfma)
    set_target_properties(wick_lanes_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(wick_mixed_flags PRIVATE WICK_TEST_AVX2)
endif()

# scripts/same_bits.sh builds this itself, many times. The target is for editors and the linter.
add_executable(wick_scene EXCLUDE_FROM_ALL scene.cpp)
target_link_libraries(wick_scene PRIVATE wick::json)
wick_warnings(wick_scene)
