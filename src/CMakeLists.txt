# wick::compiled. This folder is installed as it is, and added to the game's own build, so the library has the game's
# compiler, flags, run-time library and sanitizers. Settings for it alone go on the target wick_compiled.
cmake_minimum_required(VERSION 3.21...3.31)

option(WICK_SEAL "Let wick::compiled keep its inline functions to itself, and so choose AVX2 at run time" ON)

# Sealing is known to work with the ELF tools of GNU and LLVM.
set(seals FALSE)
if(WICK_SEAL AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$"
   AND CMAKE_NM AND CMAKE_OBJCOPY)
    execute_process(COMMAND ${CMAKE_OBJCOPY} --version OUTPUT_VARIABLE objcopy_version ERROR_QUIET)
    if(objcopy_version MATCHES "GNU")
        set(seals TRUE)
    endif()
endif()

if(MSVC)
    # A debug build's checks and edit-and-continue cannot be combined with /O2. These changes end with this folder.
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
    set(options /O2 /bigobj /WX-)
else()
    set(options -O2 -Wno-error)
endif()

# It can go into a shared library, which then exports none of it.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Each source must give one object, and is none of the game's own code.
foreach(feature UNITY_BUILD CXX_SCAN_FOR_MODULES AUTOMOC AUTOUIC COMPILE_WARNING_AS_ERROR EXPORT_COMPILE_COMMANDS)
    set(CMAKE_${feature} OFF)
endforeach()

add_library(wick_compiled STATIC)
set_target_properties(wick_compiled PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(wick_compiled PUBLIC wick::json)
target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED)
target_compile_options(wick_compiled PRIVATE ${options})

# Imported, so that a game can export its own targets that link it.
add_library(wick::compiled INTERFACE IMPORTED GLOBAL)
target_link_libraries(wick::compiled INTERFACE wick_compiled)

# Adds NAME.cpp to the library as a sealed object. Further arguments go to seal.cmake.
function(_wick_add_sealed name)
    set(target wick_compiled_${name})
    add_library(${target} OBJECT ${name}.cpp)
    target_link_libraries(${target} PRIVATE wick::json)
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${target} APPEND PROPERTY ${property} $<TARGET_PROPERTY:wick_compiled,${property}>)
    endforeach()
    # Link-time optimisation would bring the copies together again, and objcopy cannot hide a "unique" symbol.
    target_compile_options(${target} PRIVATE -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${name}-$<CONFIG>.o)
    add_custom_command(OUTPUT ${sealed}
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DIN=$<TARGET_OBJECTS:${target}>
                -DOUT=${sealed} ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/seal.cmake
        DEPENDS ${target} $<TARGET_OBJECTS:${target}> seal.cmake
        COMMENT "Sealing wick's ${name}"
        VERBATIM)
    target_sources(wick_compiled PRIVATE ${sealed})
endfunction()

if(seals)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
    foreach(configuration ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
        string(TOUPPER ${configuration} configuration)
        set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${configuration} OFF)
    endforeach()
    _wick_add_sealed(engine)
    _wick_add_sealed(loader)
else()
    target_sources(wick_compiled PRIVATE engine.cpp loader.cpp)
endif()

if(CMAKE_CXX_FLAGS MATCHES "-mavx2|[-/]arch:AVX2")
    target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED_AVX2)
elseif(seals AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    _wick_add_sealed(avx2 -DNO_INITIALISERS=ON)
    target_compile_options(wick_compiled_avx2 PRIVATE -mavx2)
    target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED_AVX2 PRIVATE WICK_DISPATCHES)
endif()
