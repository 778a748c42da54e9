# What wick::compiled and wick::gpu share: each is optimised in any build, and can seal its objects.

option(WICK_SEAL "Let wick's libraries keep their inline functions to themselves, and so choose AVX2 at run time" ON)

# Sealing is known to work with the ELF tools of GNU and LLVM.
function(_wick_can_seal result)
    set(${result} FALSE PARENT_SCOPE)
    if(WICK_SEAL AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$"
       AND CMAKE_NM AND CMAKE_OBJCOPY AND NOT EMSCRIPTEN)
        execute_process(COMMAND ${CMAKE_OBJCOPY} --version OUTPUT_VARIABLE objcopy_version ERROR_QUIET)
        if(objcopy_version MATCHES "GNU")
            set(${result} TRUE PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Adds the one object of the library `object` to `target`, sealed. Further arguments go to seal.cmake.
function(_wick_seal object target)
    # Link-time optimisation would bring the copies together again, and objcopy cannot hide a "unique" symbol.
    target_compile_options(${object} PRIVATE -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    set_property(TARGET ${object} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
    foreach(configuration ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
        string(TOUPPER ${configuration} configuration)
        set_property(TARGET ${object} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${configuration} OFF)
    endforeach()

    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/seal.cmake)
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${object}-$<CONFIG>.o)
    add_custom_command(OUTPUT ${sealed}
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DIN=$<TARGET_OBJECTS:${object}>
                -DOUT=${sealed} ${ARGN} -P ${script}
        DEPENDS ${object} $<TARGET_OBJECTS:${object}> ${script}
        COMMENT "Sealing ${object}"
        VERBATIM)
    target_sources(${target} PRIVATE ${sealed})
endfunction()

if(MSVC)
    # A debug build's checks and edit-and-continue cannot be combined with /O2. These changes end with the folder.
    set(unoptimised "[-/](RTC[1csu]+|O[d1]|Ob[01]|JMC)( |$)")
    foreach(configuration "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
        string(TOUPPER "CMAKE_CXX_FLAGS_${configuration}" flags)
        string(REGEX REPLACE "_$" "" flags ${flags})
        string(REGEX REPLACE "${unoptimised}" "" ${flags} "${${flags}}")
        string(REGEX REPLACE "[-/]ZI" "/Zi" ${flags} "${${flags}}")
    endforeach()
    set(CMAKE_MSVC_RUNTIME_CHECKS "")
    string(REPLACE EditAndContinue ProgramDatabase format "${CMAKE_MSVC_DEBUG_INFORMATION_FORMAT}")
    if(format)
        set(CMAKE_MSVC_DEBUG_INFORMATION_FORMAT "${format}")
    endif()
    set(wick_library_options /O2 /bigobj /WX-)
else()
    set(wick_library_options -O2 -Wno-error)
endif()

# It can go into a shared library, which then exports none of it.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Each source must give one object, and is none of the game's own code.
foreach(feature UNITY_BUILD CXX_SCAN_FOR_MODULES AUTOMOC AUTOUIC COMPILE_WARNING_AS_ERROR EXPORT_COMPILE_COMMANDS)
    set(CMAKE_${feature} OFF)
endforeach()
