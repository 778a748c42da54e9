wick_require(cli11)
wick_require(glad)
wick_require(glfw)
wick_require(stb)
find_package(OpenGL QUIET COMPONENTS EGL)

# -O3 makes them no quicker to run, and slower to build.
if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

# stb's own code is compiled without this project's warnings.
add_library(example_stb OBJECT common/stb.cpp)
target_link_libraries(example_stb PUBLIC wick_dep::stb)
set_target_properties(example_stb PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Flags and image files: all that an example needs if it does not draw with OpenGL.
add_library(example_base STATIC common/image.cpp common/options.cpp)
target_include_directories(example_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(example_base PUBLIC wick::wick PRIVATE example_stb wick_dep::cli11)
target_compile_definitions(example_base PRIVATE
    WICK_ASSET_DIR="${PROJECT_SOURCE_DIR}/assets"
    WICK_PICTURE_DIR="${CMAKE_CURRENT_BINARY_DIR}")
wick_warnings(example_base)

# The window, the cameras, the frame loop and the renderers.
add_library(example_common STATIC
    common/app.cpp
    common/camera.cpp
    common/offscreen.cpp
    common/window.cpp
    common/render/billboard_renderer.cpp
    common/render/hdr_frame.cpp
    common/render/hdr_renderer.cpp
    common/render/mesh_renderer.cpp
    common/render/pipeline.cpp
    common/render/scene_renderer.cpp
    common/render/texture.cpp
    common/render/vertex_renderer.cpp
    common/render/world_renderer.cpp)
target_link_libraries(example_common PUBLIC example_base wick_dep::glad PRIVATE wick_dep::glfw)
wick_warnings(example_common)
if(TARGET OpenGL::EGL)
    target_link_libraries(example_common PRIVATE OpenGL::EGL)
    target_compile_definitions(example_common PUBLIC WICK_HAS_EGL)
else()
    message(STATUS "wick: no EGL, so the examples need a display")
endif()

if(NOT MSVC)
    # These run once, and take several times as long to compile when optimised.
    set_source_files_properties(common/options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_options(example_stb PRIVATE -O1)
endif()

add_executable(make_textures ${PROJECT_SOURCE_DIR}/assets/make_textures.cpp)
target_link_libraries(make_textures PRIVATE example_base wick_dep::stb)
wick_warnings(make_textures)

# Builds NAME.cpp as the program NAME. Further arguments are libraries to link.
function(wick_example name)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE example_common ${ARGN})
    wick_warnings(${name})
endfunction()

wick_example(candle)
wick_example(confetti)
wick_example(bounce)
wick_example(sparks)
wick_example(smoke)
wick_example(fireworks)
target_sources(fireworks PRIVATE scenery/harbour.cpp)
wick_example(rain)
target_sources(rain PRIVATE scenery/valley.cpp)

add_library(gallery_pages STATIC effects/gallery.cpp)
target_link_libraries(gallery_pages PUBLIC wick::wick)
wick_warnings(gallery_pages)
# The pages use every stock module, and those are slow to compile. The tests have a copy of them to share.
if(WICK_BUILD_TESTS)
    target_link_libraries(gallery_pages PUBLIC wick_test_library)
endif()
if(NOT MSVC)
    target_compile_options(gallery_pages PRIVATE $<$<NOT:$<CONFIG:Debug>>:$<IF:$<BOOL:${WICK_BUILD_TESTS}>,-O0,-O1>>)
endif()
wick_example(gallery gallery_pages)

if(TARGET wick::import)
    add_library(player_parts STATIC player/playback.cpp player/preview.cpp player/shot.cpp player/watcher.cpp)
    set_target_properties(player_parts PROPERTIES UNITY_BUILD ON)
    target_link_libraries(player_parts PUBLIC example_common ${wick_engine} PRIVATE wick::import)
    wick_warnings(player_parts)
    if(NOT MSVC)
        # They load files, and do next to nothing in a frame.
        target_compile_options(player_parts PRIVATE -O0)
    endif()
    wick_example(player player_parts)
    if(WICK_IMGUI)
        wick_require(imgui)
        wick_example(tune player_parts wick_dep::imgui wick_dep::glfw)
        target_sources(tune PRIVATE common/widgets.cpp)
        if(NOT MSVC)
            target_compile_options(tune PRIVATE $<$<BOOL:${WICK_BUILD_TESTS}>:-O0>)
        endif()
    endif()
else()
    message(STATUS "wick: the player is left out; -DWICK_IMPORT=ON adds it")
endif()

if(TARGET wick::json)
    # The games' effects are all files, so wick::compiled leaves them little to compile.
    add_library(game_parts STATIC common/effect_folder.cpp arena/autopilot.cpp arena/game.cpp
        dungeon/game.cpp dungeon/hall.cpp dungeon/knight.cpp)
    set_target_properties(game_parts PROPERTIES UNITY_BUILD ON)
    target_link_libraries(game_parts PUBLIC example_base ${wick_engine})
    wick_warnings(game_parts)
    wick_example(dungeon game_parts)
else()
    message(STATUS "wick: no nlohmann/json, so the games are left out; -DWICK_JSON=ON downloads it")
endif()

find_package(SDL2 2.0.18 CONFIG QUIET) # The first with SDL_RenderGeometry.
if(TARGET SDL2::SDL2)
    add_executable(sdl sdl.cpp)
    target_link_libraries(sdl PRIVATE example_base SDL2::SDL2)
    wick_warnings(sdl)
    if(TARGET game_parts)
        add_executable(arena arena.cpp arena/art.cpp arena/painter.cpp)
        target_link_libraries(arena PRIVATE game_parts SDL2::SDL2)
        set_target_properties(arena PROPERTIES UNITY_BUILD ON)
        wick_warnings(arena)
    endif()
else()
    message(STATUS "wick: no SDL2 2.0.18 or later, so the sdl and arena examples are left out")
endif()
