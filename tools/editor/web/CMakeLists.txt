# scripts/web.sh configures this. The folder site/ of the build is then the whole editor.
set(site ${PROJECT_BINARY_DIR}/site)
set(assets ${PROJECT_SOURCE_DIR}/assets)

add_executable(wick_editor main.cpp)
set_target_properties(wick_editor PROPERTIES OUTPUT_NAME wick-editor RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_libraries(wick_editor PRIVATE editor_parts idbfs.js)
target_link_options(wick_editor PRIVATE
    -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web
    -sMODULARIZE -sEXPORT_NAME=createEditor -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString
    --no-entry -sEXPORTED_FUNCTIONS=_wick_start,_wick_frame,_wick_take_incoming,_malloc
    "SHELL:--preload-file ${assets}/effects@/assets/effects" "SHELL:--preload-file ${assets}/textures@/assets/textures"
    $<$<BOOL:${WICK_EDITOR_FONT}>:SHELL:--preload-file\ ${WICK_EDITOR_FONT}@/assets/font.ttf>)
file(GLOB starters CONFIGURE_DEPENDS ${assets}/effects/* ${assets}/textures/*)
set_target_properties(wick_editor PROPERTIES LINK_DEPENDS "${starters}")

configure_file(index.html ${site}/index.html COPYONLY)
configure_file(page.js ${site}/page.js COPYONLY)
configure_file(node_modules/fflate/umd/index.js ${site}/fflate.js COPYONLY)

# For scripts/test_web.sh.
set(gpu_tests ${PROJECT_SOURCE_DIR}/tests/gpu)
add_executable(gpu_in_browser EXCLUDE_FROM_ALL ${gpu_tests}/browser/main.cpp ${gpu_tests}/harness/bench.cpp)
set_target_properties(gpu_in_browser PROPERTIES SUFFIX .html RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gpu_in_browser PRIVATE example_common wick::compiled wick::gpu)
target_link_options(gpu_in_browser PRIVATE -O1 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
    -sSINGLE_FILE -sMINIFY_HTML=0 "SHELL:--embed-file ${assets}/effects@/effects")
