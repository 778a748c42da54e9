# Each file here holds one mistake, and starts with "// expect: " and the sentence that must report it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

if(MSVC)
    set(flags /nologo /Zs /std:c++20 /permissive- /EHsc)
else()
    set(flags -fsyntax-only -std=c++20)
endif()
set(includes "-I$<JOIN:$<TARGET_PROPERTY:wick,INTERFACE_INCLUDE_DIRECTORIES>,;-I>")

foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME compile_error.${name}
        COMMAND ${CMAKE_COMMAND} "-DCOMPILER=${CMAKE_CXX_COMPILER};${flags};${includes}" -DSOURCE=${source}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
    set_tests_properties(compile_error.${name} PROPERTIES LABELS builds)
endforeach()
