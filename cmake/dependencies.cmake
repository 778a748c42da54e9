# wick_require(NAME) provides the target wick_dep::NAME, from any directory and any number of times.
# It takes a target that the enclosing project already has, else an installed package, else a pinned
# download. Headers come as system headers, so that they raise no warnings.
include(FetchContent)

function(wick_require name)
    if(TARGET wick_dep_${name})
        return()
    elseif(NOT COMMAND _wick_provide_${name})
        message(FATAL_ERROR "wick_require: \"${name}\" is none of glm, glfw, glad, stb, cli11, catch2, json, "
                            "pugixml, tiff, zlib, imgui, gif.")
    endif()
    # Lets the plain variables set below override the options of a downloaded project.
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    cmake_language(CALL _wick_provide_${name} wick_dep_${name})
    add_library(wick_dep::${name} ALIAS wick_dep_${name})
endfunction()

# A macro, so that the caller sees <name>_SOURCE_DIR.
macro(_wick_download name repository revision)
    message(STATUS "wick: ${name} is not installed; using ${repository} ${revision} from GitHub")
    FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${revision}.tar.gz ${ARGN})
    FetchContent_MakeAvailable(${name})
endmacro()

function(_wick_wrap target library)
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE ${library})
    get_target_property(imported ${library} IMPORTED)
    if(NOT imported) # Imported headers are system headers already.
        target_include_directories(${target} SYSTEM INTERFACE
            $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
    endif()
endfunction()

# Builds some .c files of a folder. The project around them only turns on the C compiler.
function(_wick_add_c_library target folder)
    list(TRANSFORM ARGN REPLACE ".+" "[[${folder}/\\0.c]]" OUTPUT_VARIABLE sources)
    list(JOIN sources " " sources)
    file(CONFIGURE OUTPUT ${wick_BINARY_DIR}/${target}/CMakeLists.txt
         CONTENT "project(${target} C)\nadd_library(${target} STATIC ${sources})" @ONLY)
    add_subdirectory(${wick_BINARY_DIR}/${target} ${wick_BINARY_DIR}/${target}/build)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(${target} SYSTEM PUBLIC ${folder})
endfunction()

function(_wick_provide_glm target)
    wick_glm_target(library)
    if(NOT library)
        find_package(glm CONFIG QUIET)
        wick_glm_target(library)
    endif()
    if(NOT library)
        set(GLM_BUILD_LIBRARY OFF)
        set(GLM_BUILD_TESTS OFF)
        set(GLM_BUILD_INSTALL ${WICK_INSTALL}) # An installed wick has to find GLM again.
        _wick_download(glm g-truc/glm 1.0.1
            URL_HASH SHA256=9f3174561fd26904b23f0db5e560971cbf9b3cbda0b280f04d5c379d03bf234c)
        wick_glm_target(library)
    endif()
    _wick_wrap(${target} ${library})
endfunction()

function(_wick_provide_json target)
    if(NOT TARGET nlohmann_json::nlohmann_json)
        find_package(nlohmann_json ${wick_json_minimum} QUIET)
    endif()
    if(NOT TARGET nlohmann_json::nlohmann_json)
        set(JSON_Install ${WICK_INSTALL})
        _wick_download(nlohmann_json nlohmann/json v3.11.3
            URL_HASH SHA256=0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
    endif()
    _wick_wrap(${target} nlohmann_json::nlohmann_json)
endfunction()

function(_wick_provide_glfw target)
    if(EMSCRIPTEN) # It has its own.
        add_library(${target} INTERFACE)
        return()
    endif()
    if(NOT TARGET glfw)
        find_package(glfw3 3.3 QUIET)
    endif()
    if(NOT TARGET glfw)
        set(GLFW_BUILD_DOCS OFF)
        set(GLFW_BUILD_WAYLAND OFF) # Needs more packages, and Wayland desktops run X11 programs.
        set(GLFW_INSTALL OFF)
        _wick_download(glfw glfw/glfw 3.4
            URL_HASH SHA256=c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)
    endif()
    _wick_wrap(${target} glfw)
endfunction()

function(_wick_provide_cli11 target)
    if(NOT TARGET CLI11::CLI11)
        find_package(CLI11 2 QUIET)
    endif()
    if(NOT TARGET CLI11::CLI11)
        set(CLI11_INSTALL OFF)
        _wick_download(cli11 CLIUtils/CLI11 v2.4.2
            URL_HASH SHA256=f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
    endif()
    _wick_wrap(${target} CLI11::CLI11)
endfunction()

function(_wick_provide_pugixml target)
    if(NOT TARGET pugixml::pugixml)
        find_package(pugixml ${wick_pugixml_minimum} QUIET)
    endif()
    if(NOT TARGET pugixml::pugixml)
        set(BUILD_SHARED_LIBS OFF)
        _wick_download(pugixml zeux/pugixml v1.14)
    endif()
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE pugixml::pugixml)
endfunction()

function(_wick_provide_zlib target)
    if(NOT TARGET ZLIB::ZLIB)
        find_package(ZLIB QUIET)
    endif()
    if(TARGET ZLIB::ZLIB)
        _wick_wrap(${target} ZLIB::ZLIB)
        return()
    endif()
    # zlib's own project changes its source folder, and insists on a shared library, which a browser cannot have.
    _wick_download(zlib madler/zlib v1.3.1 SOURCE_SUBDIR no_project)
    _wick_add_c_library(${target} ${zlib_SOURCE_DIR} adler32 crc32 inffast inflate inftrees zutil)
endfunction()

function(_wick_provide_gif target)
    find_package(GIF 5.1 QUIET)
    if(TARGET GIF::GIF)
        _wick_wrap(${target} GIF::GIF)
        return()
    endif()
    message(STATUS "wick: giflib is not installed; using 5.2.1 from SourceForge")
    FetchContent_Declare(gif URL https://downloads.sourceforge.net/project/giflib/giflib-5.2.1.tar.gz)
    FetchContent_MakeAvailable(gif)
    _wick_add_c_library(${target} ${gif_SOURCE_DIR} egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
endfunction()

function(_wick_provide_tiff target)
    if(NOT TARGET TIFF::TIFF)
        find_package(TIFF ${wick_tiff_minimum} QUIET)
    endif()
    if(TARGET TIFF::TIFF)
        _wick_wrap(${target} TIFF::TIFF)
        return()
    endif()
    # Only the library, with the codecs that need no other: plain, PackBits and LZW among them.
    foreach(feature BUILD_SHARED_LIBS tiff-tools tiff-tests tiff-contrib tiff-docs tiff-install cxx
                    zlib libdeflate pixarlog jpeg old-jpeg jpeg12 jbig lerc lzma zstd webp)
        set(${feature} OFF)
    endforeach()
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    if(EMSCRIPTEN) # Its check runs a program, and with some versions of node takes a failure's status for the size.
        set(HAVE_SIZEOF_SIZE_T TRUE)
        set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
    endif()
    _wick_download(tiff libsdl-org/libtiff v4.7.0)
    _wick_wrap(${target} tiff)
endfunction()

# With its back ends for GLFW and OpenGL 3. Some packages have a CMake file, and Debian's has none.
function(_wick_provide_imgui target)
    wick_require(glfw)
    find_package(imgui CONFIG QUIET)
    if(TARGET imgui::imgui)
        _wick_wrap(${target} imgui::imgui)
        return()
    endif()
    find_path(WICK_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
    find_library(WICK_IMGUI_LIBRARY imgui)
    if(WICK_IMGUI_INCLUDE_DIR AND WICK_IMGUI_LIBRARY)
        find_library(WICK_STB_LIBRARY stb) # Debian's leaves its fonts to that.
        add_library(${target} INTERFACE)
        target_include_directories(${target} SYSTEM INTERFACE ${WICK_IMGUI_INCLUDE_DIR} ${WICK_IMGUI_INCLUDE_DIR}/backends)
        target_link_libraries(${target} INTERFACE ${WICK_IMGUI_LIBRARY} $<$<BOOL:${WICK_STB_LIBRARY}>:${WICK_STB_LIBRARY}>
                              wick_dep::glfw ${CMAKE_DL_LIBS})
        return()
    endif()
    _wick_download(imgui ocornut/imgui v1.92.1)
    set(sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_glfw backends/imgui_impl_opengl3)
    list(TRANSFORM sources REPLACE ".+" "${imgui_SOURCE_DIR}/\\0.cpp")
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(${target} SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
    target_link_libraries(${target} PUBLIC wick_dep::glfw ${CMAKE_DL_LIBS})
    target_compile_definitions(${target} PRIVATE GLFW_INCLUDE_NONE $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
endfunction()

# <stb_image.h> and <stb_image_write.h>; one file of the program defines their implementation.
function(_wick_provide_stb target)
    find_path(WICK_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
    set(stb_SOURCE_DIR ${WICK_STB_INCLUDE_DIR})
    if(NOT WICK_STB_INCLUDE_DIR)
        _wick_download(stb nothings/stb f75e8d1cad7d90d72ef7a4661f1b994ef78b4e31)
    endif()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${stb_SOURCE_DIR})
endfunction()

# <glad/gl.h> for OpenGL 3.3 core, generated at build time from the specification that glad ships.
function(_wick_provide_glad target)
    if(EMSCRIPTEN) # WebGL 2 needs no loader.
        file(CONFIGURE OUTPUT ${wick_BINARY_DIR}/glad/glad/gl.h CONTENT "#include <GLES3/gl3.h>\n")
        add_library(${target} INTERFACE)
        target_include_directories(${target} SYSTEM INTERFACE ${wick_BINARY_DIR}/glad)
        return()
    endif()
    find_program(WICK_GLAD_PROGRAM glad)
    set(generator ${WICK_GLAD_PROGRAM})
    set(help "")
    if(generator)
        execute_process(COMMAND ${generator} --help OUTPUT_VARIABLE help ERROR_QUIET)
    endif()
    if(NOT help MATCHES "--merge") # glad 1 has the same name, but another command line and output.
        find_package(Python3 REQUIRED COMPONENTS Interpreter)
        execute_process(COMMAND ${Python3_EXECUTABLE} -c "import jinja2" RESULT_VARIABLE failed ERROR_QUIET)
        if(failed)
            message(FATAL_ERROR "The examples need glad 2 (pip install glad2), or Jinja2 for "
                                "${Python3_EXECUTABLE} so that a downloaded glad can run.")
        endif()
        _wick_download(glad Dav1dde/glad v2.0.8
            URL_HASH SHA256=44f06f9195427c7017f5028d0894f57eb216b0a8f7c4eda7ce883732aeb2d0fc)
        set(generator ${CMAKE_COMMAND} -E chdir ${glad_SOURCE_DIR} ${Python3_EXECUTABLE} -m glad)
    endif()

    set(out ${wick_BINARY_DIR}/glad)
    add_custom_command(
        OUTPUT ${out}/src/gl.c ${out}/include/glad/gl.h
        COMMAND ${generator} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${out} c
        COMMENT "Generating the OpenGL loader"
        VERBATIM)
    add_library(${target} STATIC ${out}/src/gl.c)
    set_source_files_properties(${out}/src/gl.c PROPERTIES LANGUAGE CXX) # No C compiler is needed.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(${target} SYSTEM PUBLIC ${out}/include)
endfunction()

# Catch2 2.13 or 3, with a main function. Tests include "support/catch.hpp".
function(_wick_provide_catch2 target)
    if(NOT TARGET Catch2::Catch2)
        find_package(Catch2 QUIET)
    endif()
    if(NOT TARGET Catch2::Catch2)
        # Version 2, because it builds in a fraction of the time of version 3.
        _wick_download(catch2 catchorg/Catch2 v2.13.10
            URL_HASH SHA256=d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
    endif()
    _wick_wrap(${target}_library Catch2::Catch2)

    add_library(${target} STATIC ${wick_SOURCE_DIR}/tests/support/catch_main.cpp)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(${target} PUBLIC ${wick_SOURCE_DIR}/tests)
    target_link_libraries(${target} PUBLIC ${target}_library)
    wick_test_options(${target})
    # Catch2 itself needs neither speed nor checks of its arithmetic, which take long to compile.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0 -fno-sanitize=undefined>)
    get_target_property(type Catch2::Catch2 TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        target_compile_definitions(${target} PUBLIC WICK_CATCH2_SINGLE_HEADER)
    endif()
endfunction()
