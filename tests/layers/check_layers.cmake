# Checks that each header under ROOT (include/wick) includes only its own layer and earlier ones, the
# standard library, the compiler's intrinsics and GLM. Only io and later layers may include nlohmann/json,
# and only the last two Dear ImGui.
# The light headers may include only a few others, and each type that fwd.hpp names must exist.
cmake_minimum_required(VERSION 3.21)

set(layers version.hpp config.hpp fwd.hpp hide_macros.hpp restore_macros.hpp math core modules output hooks simulation
           kernels emitter world controls.hpp wick.hpp description description.hpp io json.hpp import import.hpp
           gpu gpu.hpp editing editing.hpp imgui imgui.hpp)
list(FIND layers io first_json_rank)
list(FIND layers imgui first_imgui_rank)

# <wick/controls.hpp> and all that it may bring in, besides math and core.
set(light "^(controls|world/(api/.*|tasks|types)|output/(material|material_data|vertex|view)|simulation/instance_state)\\.hpp$")

# Sets `rank` to the place in `layers` of a path under ROOT, or to -1.
function(rank_of path rank)
    string(REGEX REPLACE "/.*" "" layer "${path}")
    if(path STREQUAL "core/emitter.hpp") # It only keeps an old path working.
        set(layer wick.hpp)
    endif()
    list(FIND layers "${layer}" index)
    set(${rank} ${index} PARENT_SCOPE)
endfunction()

function(check_include header own_rank included)
    string(REGEX REPLACE "^.(.*).$" "\\1" path "${included}")
    if(header STREQUAL "fwd.hpp" AND NOT path STREQUAL "cstdint")
        set(path "")
    elseif(path MATCHES "^wick/(.*)")
        cmake_path(SET path NORMALIZE "${CMAKE_MATCH_1}")
    elseif(included MATCHES "^\"")
        cmake_path(REPLACE_FILENAME header "${path}" OUTPUT_VARIABLE path)
        cmake_path(NORMAL_PATH path)
    elseif(path MATCHES "^([a-z_]+|[a-z0-9]*intrin\\.h|arm_neon\\.h|glm/.*)$")
        return()
    elseif(path STREQUAL "imgui.h" AND own_rank GREATER_EQUAL first_imgui_rank)
        return()
    elseif(path MATCHES "^nlohmann/" AND own_rank GREATER_EQUAL first_json_rank)
        return()
    else()
        set(path "")
    endif()
    rank_of("${path}" rank)
    list(FIND layers core core_rank)
    if(rank EQUAL -1 OR rank GREATER own_rank
       OR (header MATCHES "${light}" AND rank GREATER core_rank AND NOT path MATCHES "${light}"))
        message(SEND_ERROR "${header} must not include ${included}")
    endif()
endfunction()

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/*)
if(NOT headers)
    message(FATAL_ERROR "There are no headers under ${ROOT}.")
endif()
foreach(header IN LISTS headers)
    rank_of(${header} own_rank)
    if(own_rank EQUAL -1)
        message(SEND_ERROR "${header} is in none of the layers: ${layers}")
        continue()
    endif()
    file(READ ${ROOT}/${header} text)
    string(REGEX MATCHALL "\n *# *include *[<\"][^>\"]+[>\"]" includes "\n${text}")
    list(TRANSFORM includes REPLACE "^\n *# *include *" "")
    foreach(included IN LISTS includes)
        check_include(${header} ${own_rank} ${included})
    endforeach()
    string(REGEX MATCHALL "\n(class|struct) [A-Za-z0-9]+ [:{f]" types "${text}")
    list(TRANSFORM types REPLACE "^\n(.*) .$" "\\1")
    list(APPEND defined ${types})
endforeach()

if("fwd.hpp" IN_LIST headers)
    file(READ ${ROOT}/fwd.hpp text)
    string(REPLACE ";" "!" text "${text}")
    string(REGEX MATCHALL "(class|struct) [A-Za-z0-9]+!" declared "${text}")
    list(TRANSFORM declared REPLACE "!" "")
    list(REMOVE_ITEM declared "" ${defined})
    if(declared)
        message(SEND_ERROR "No header defines these of fwd.hpp: ${declared}")
    endif()
endif()
