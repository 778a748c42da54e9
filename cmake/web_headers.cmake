# For scripts/web.sh: GLM, nlohmann/json and stb from a folder that holds nothing else. Their own CMake files would put
# all of the system's headers before Emscripten's.
foreach(library glm::glm nlohmann_json::nlohmann_json)
    add_library(${library} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${library} INTERFACE ${WICK_WEB_HEADERS})
endforeach()
set(WICK_STB_INCLUDE_DIR ${WICK_WEB_HEADERS} CACHE PATH "")
include_directories(SYSTEM ${WICK_WEB_HEADERS}) # Debian's Dear ImGui takes stb from there too.
