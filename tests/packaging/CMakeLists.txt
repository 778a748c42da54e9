# Each test builds and runs the small game in consumer/, getting wick in a different way.
find_package(Git QUIET)

# The consumer gets the same dependencies as this build, so that it never downloads anything.
FetchContent_GetProperties(glm SOURCE_DIR downloaded_glm)
FetchContent_GetProperties(nlohmann_json SOURCE_DIR downloaded_json)
set(has_import_packages FALSE)
if(pugixml_DIR AND TIFF_INCLUDE_DIR AND ZLIB_INCLUDE_DIR AND WICK_STB_INCLUDE_DIR)
    set(has_import_packages TRUE)
endif()
file(GENERATE OUTPUT settings.cmake CONTENT "
set(source [[${PROJECT_SOURCE_DIR}]])
set(version ${PROJECT_VERSION})
set(git [[${GIT_EXECUTABLE}]])
set(settings
    [[-G${CMAKE_GENERATOR}]]
    [[-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}]]
    [[-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}]]
    [[-Dglm_DIR=${glm_DIR}]]
    [[-Dnlohmann_json_DIR=${nlohmann_json_DIR}]]
    [[-DFETCHCONTENT_SOURCE_DIR_GLM=${downloaded_glm}]])
set(downloaded_json [[${downloaded_json}]])
set(has_import_packages ${has_import_packages})
set(glm_includes [[$<TARGET_PROPERTY:wick_dep_glm,INTERFACE_INCLUDE_DIRECTORIES>]])
")

set(ways find_package add_subdirectory copy)
if(Git_FOUND)
    list(APPEND ways fetch_content)
else()
    message(STATUS "wick: git is not installed, so FetchContent will not be tested")
endif()
foreach(way IN LISTS ways)
    add_test(NAME packaging.${way} COMMAND ${CMAKE_COMMAND} -DWAY=${way} -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
    set_tests_properties(packaging.${way} PROPERTIES LABELS builds)
endforeach()

# Never built: it puts the consumer into compile_commands.json, for clang-tidy and editors.
add_library(wick_consumer OBJECT EXCLUDE_FROM_ALL consumer/game.cpp consumer/loader.cpp)
target_link_libraries(wick_consumer PRIVATE wick::json)
