wick_require(cli11)

file(GLOB sources CONFIGURE_DEPENDS convert/*.cpp)
add_executable(wick_convert ${sources})
set_target_properties(wick_convert PROPERTIES OUTPUT_NAME wick-convert UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(wick_convert PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(wick_convert PRIVATE wick::import ${wick_engine} wick_dep::cli11)
wick_warnings(wick_convert)
if(NOT MSVC)
    # The libraries do the work, and CLI11 takes several times as long to compile when optimised.
    target_compile_options(wick_convert PRIVATE -O0)
endif()

# Without it, what is installed is the same on every architecture.
if(WICK_BUILD_TOOLS AND WICK_INSTALL)
    install(TARGETS wick_convert COMPONENT tools)
endif()
