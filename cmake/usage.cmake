# What depends on the consumer's machine. Installed with the package, so that it is decided there.

set(wick_json_minimum 3.10)
set(wick_pugixml_minimum 1.11)
set(wick_tiff_minimum 4.5) # The first that reports faults for each file, and limits its memory.

# The flag that stops the compiler from fusing a multiply and an add.
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    set(wick_no_contraction /fp:precise)
elseif(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
    set(wick_no_contraction /clang:-ffp-contract=off)
else()
    set(wick_no_contraction -ffp-contract=off)
endif()
set(wick_no_contraction $<$<COMPILE_LANGUAGE:CXX>:${wick_no_contraction}>)

# Sets `result` to the GLM target that exists, or to nothing. In GLM 1.0, glm::glm may be a compiled
# library; some packages of 0.9.9 have only `glm`.
function(wick_glm_target result)
    set(${result} "" PARENT_SCOPE)
    foreach(target glm::glm-header-only glm::glm glm)
        if(TARGET ${target})
            set(${result} ${target} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()
