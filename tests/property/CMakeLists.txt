# main.cpp says how the test works, how to run it at length, and how to add to it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(property_tests ${sources} ../support/allocations.cpp)
target_link_libraries(property_tests PRIVATE io_harness)
set_target_properties(property_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
wick_warnings(property_tests)
wick_test_options(property_tests)

foreach(family time frames replay memory controls output)
    add_test(NAME property.${family} COMMAND property_tests ${family})
    set_tests_properties(property.${family} PROPERTIES LABELS property)
endforeach()
