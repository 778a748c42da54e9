cmake_minimum_required(VERSION 3.21...3.31)
project(game LANGUAGES CXX)

if(WAY STREQUAL "find_package" AND WITH_JSON)
    find_package(wick ${WICK_VERSION} EXACT REQUIRED COMPONENTS json compiled)
elseif(WAY STREQUAL "find_package")
    find_package(wick ${WICK_VERSION} EXACT REQUIRED)
elseif(WAY STREQUAL "add_subdirectory")
    add_subdirectory(${WICK_COPY} wick)
elseif(WAY STREQUAL "fetch_content")
    include(FetchContent)
    FetchContent_Declare(wick GIT_REPOSITORY file://${WICK_COPY} GIT_TAG origin/release)
    FetchContent_MakeAvailable(wick)
endif()

add_executable(game game.cpp)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)

# Writes down the options that a target ends up with, for the test to check.
function(record_options target)
    file(GENERATE OUTPUT ${target}_options.txt
         CONTENT "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>$<TARGET_PROPERTY:${target},LINK_OPTIONS>"
         CONDITION $<COMPILE_LANGUAGE:CXX>)
endfunction()
record_options(game)

if(WAY STREQUAL "copy")
    target_include_directories(game PRIVATE ${WICK_COPY}/include)
    target_compile_features(game PRIVATE cxx_std_20)
    return()
endif()

target_link_libraries(game PRIVATE wick::wick)

add_executable(lockstep EXCLUDE_FROM_ALL game.cpp)
target_link_libraries(lockstep PRIVATE wick::deterministic)
record_options(lockstep)

if(WITH_IMPORT)
    find_package(wick REQUIRED COMPONENTS import)
    add_executable(importer importer.cpp)
    set_target_properties(importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
    target_link_libraries(importer PRIVATE wick::import)
elseif(TARGET wick::import)
    message(FATAL_ERROR "wick::import exists unasked.")
endif()

if(WITH_JSON)
    add_library(loader OBJECT loader.cpp)
    target_link_libraries(loader PRIVATE wick::json)
    if(NOT TARGET wick::compiled)
        message(FATAL_ERROR "wick::json comes without wick::compiled.")
    endif()
elseif(TARGET wick::json)
    message(FATAL_ERROR "wick::json exists without nlohmann/json.")
endif()
