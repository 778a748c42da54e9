add_executable(soak soak.cpp heap.cpp ../world/recipe.cpp)
target_link_libraries(soak PRIVATE wick::wick Threads::Threads)
wick_warnings(soak)
if(NOT MSVC)
    # Optimised whatever the build type, and only as far as is quick to compile.
    target_compile_options(soak PRIVATE -O1 -UNDEBUG)
endif()
if(WICK_SANITIZE MATCHES "address|thread")
    target_compile_definitions(soak PRIVATE WICK_SANITIZER_OWNS_HEAP)
endif()

add_test(NAME stress.serial COMMAND soak 50000)
add_test(NAME stress.threads COMMAND soak 5000 --threads)
set_tests_properties(stress.serial stress.threads PROPERTIES LABELS stress)
