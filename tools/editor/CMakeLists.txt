wick_require(gif)
include(GNUInstallDirs)

# All but the window. It is compiled as one file, so names at file scope must differ within it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp model/*.cpp picture/*.cpp widgets/*.cpp)
add_library(editor_parts STATIC ${sources} ../convert/image_folder.cpp)
set_target_properties(editor_parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(editor_parts PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(editor_parts PUBLIC player_parts example_widgets wick::import PRIVATE wick::gpu wick_dep::gif)
wick_warnings(editor_parts)
if(WICK_BUILD_TESTS)
    wick_test_options(editor_parts)
elseif(NOT MSVC)
    target_compile_options(editor_parts PRIVATE $<$<CONFIG:Release>:-O1>) # wick::compiled does the work.
endif()

FetchContent_GetProperties(imgui SOURCE_DIR downloaded_imgui)
find_file(WICK_EDITOR_FONT NAMES Roboto-Regular.ttf Roboto-Medium.ttf DOC "The editor's font, a TrueType file"
    PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/google-roboto /usr/share/fonts/TTF
          ${downloaded_imgui}/misc/fonts
    NO_CMAKE_FIND_ROOT_PATH)
if(NOT WICK_EDITOR_FONT)
    message(STATUS "wick: no Roboto, so the editor has Dear ImGui's small font; -DWICK_EDITOR_FONT=FILE gives it one")
endif()

if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

set(installed_assets ${CMAKE_INSTALL_DATADIR}/wick/assets)
cmake_path(RELATIVE_PATH installed_assets BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR} OUTPUT_VARIABLE assets_from_program)
target_sources(editor_parts PRIVATE desktop/desktop.cpp)
target_compile_definitions(editor_parts PRIVATE WICK_INSTALLED_ASSETS="${assets_from_program}"
    WICK_SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets" WICK_EDITOR_FONT="${WICK_EDITOR_FONT}")

add_executable(wick_editor desktop/main.cpp)
set_target_properties(wick_editor PROPERTIES OUTPUT_NAME wick-editor RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
target_link_libraries(wick_editor PRIVATE editor_parts)
wick_warnings(wick_editor)

# Never built: it puts the browser's part into compile_commands.json, for clang-tidy and editors.
add_library(editor_in_browser OBJECT EXCLUDE_FROM_ALL web/main.cpp)
target_link_libraries(editor_in_browser PRIVATE editor_parts)

if(WICK_BUILD_EDITOR AND WICK_INSTALL)
    install(TARGETS wick_editor COMPONENT tools)
    foreach(part effects textures)
        install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/${part} DESTINATION ${installed_assets} COMPONENT tools)
    endforeach()
    install(FILES ${PROJECT_SOURCE_DIR}/assets/effect.schema.json DESTINATION ${installed_assets} COMPONENT tools)
    if(WICK_EDITOR_FONT)
        install(FILES ${WICK_EDITOR_FONT} DESTINATION ${installed_assets} RENAME font.ttf COMPONENT tools)
    endif()
endif()
