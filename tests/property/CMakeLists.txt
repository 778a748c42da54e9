# main.cpp says how the test works, how to run it at length, and how to add to it.

# Random effects and calls, which the GPU's tests use too.
set(cases calls.cpp case.cpp effects.cpp modules.cpp parameters.cpp stage.cpp)
add_library(property_cases STATIC ${cases} ../support/allocations.cpp)
target_link_libraries(property_cases PUBLIC io_harness)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${cases})
add_executable(property_tests ${sources})
target_link_libraries(property_tests PRIVATE property_cases)

foreach(target property_cases property_tests)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    wick_warnings(${target})
    wick_test_options(${target})
endforeach()

foreach(family time frames replay memory controls output)
    add_test(NAME property.${family} COMMAND property_tests ${family})
    set_tests_properties(property.${family} PROPERTIES LABELS property)
endforeach()
