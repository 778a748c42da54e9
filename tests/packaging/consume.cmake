# Builds and runs consumer/, with wick got in the way that WAY names. Runs beside settings.cmake.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_BINARY_DIR}/settings.cmake)

set(work "${CMAKE_CURRENT_BINARY_DIR}/${WAY} test") # With a space, as many users' folders have.
set(copy ${work}/wick)
set(consumer ${CMAKE_CURRENT_LIST_DIR}/consumer)
file(REMOVE_RECURSE ${work})
# A git hook that runs the tests sets these, and they would lead git back to the real repository.
foreach(variable GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
    unset(ENV{${variable}})
endforeach()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure project build)
    run(${CMAKE_COMMAND} -S ${project} -B ${build} --no-warn-unused-cli ${settings} ${ARGN})
endfunction()

function(expect_equal what actual expected)
    if(NOT actual STREQUAL expected)
        message(FATAL_ERROR "${what}: expected \"${expected}\", but got \"${actual}\".")
    endif()
endfunction()

# As on a machine with nothing but GLM: no other package is found, and an attempt to download one fails.
foreach(package glfw3 Catch2 CLI11 nlohmann_json pugixml TIFF)
    list(APPEND settings -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()
foreach(download GLFW GLAD STB CATCH2 CLI11 NLOHMANN_JSON PUGIXML TIFF ZLIB)
    list(APPEND settings -DFETCHCONTENT_SOURCE_DIR_${download}=${work}/unavailable)
endforeach()
set(with_json -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=OFF
              -DFETCHCONTENT_SOURCE_DIR_NLOHMANN_JSON=${downloaded_json} -DWICK_JSON=ON)

file(COPY ${source}/CMakeLists.txt ${source}/LICENSE ${source}/cmake ${source}/include ${source}/src
     DESTINATION ${copy})
if(WAY STREQUAL "find_package")
    configure(${copy} ${copy}/build -DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF)
    if(downloaded_json) # Then the installation has to bring it along.
        configure(${copy} ${copy}/build ${with_json})
    endif()
    run(${CMAKE_COMMAND} --install ${copy}/build --prefix ${work}/installed)
    file(RENAME ${work}/installed ${work}/moved)
    file(REMOVE_RECURSE ${copy})
    list(APPEND settings -DCMAKE_PREFIX_PATH=${work}/moved)
elseif(WAY STREQUAL "fetch_content")
    set(git ${git} -C ${copy} -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false)
    run(${git} init --quiet)
    run(${git} checkout --quiet -b release)
    run(${git} add .)
    run(${git} commit --quiet --no-verify -m "Test FetchContent")
elseif(WAY STREQUAL "copy")
    file(REMOVE_RECURSE ${copy}/CMakeLists.txt ${copy}/cmake ${copy}/src)
    foreach(folder IN LISTS glm_includes)
        if(EXISTS ${folder}/glm/glm.hpp)
            file(COPY ${folder}/glm DESTINATION ${copy}/include)
        endif()
    endforeach()
endif()

configure(${consumer} ${work}/build -DWAY=${WAY} -DWICK_COPY=${copy} -DWICK_VERSION=${version})
run(${CMAKE_COMMAND} --build ${work}/build --config Debug)
execute_process(COMMAND ${work}/build/bin/game OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
# 100 births a second, from time 0 up to 0.255 s.
expect_equal("The game's output" "${said}" "wick ${version} drew 26 particles\n")

file(READ ${work}/build/game_options.txt options)
expect_equal("Options inherited from wick::wick" "${options}" "")
if(WAY STREQUAL "copy")
    return()
endif()

file(READ ${work}/build/lockstep_options.txt options)
if(NOT options MATCHES "^(/fp:precise|(/clang:)?-ffp-contract=off)$")
    message(FATAL_ERROR "wick::deterministic should only turn off contraction, but gives \"${options}\".")
endif()

# Installing the game must not install wick's headers.
run(${CMAKE_COMMAND} --install ${work}/build --config Debug --prefix ${work}/shipped)
file(GLOB_RECURSE shipped ${work}/shipped/*)
expect_equal("Files installed with the game" "${shipped}" "")

configure(${consumer} ${work}/build ${with_json} -DWITH_JSON=ON)
run(${CMAKE_COMMAND} --build ${work}/build --config Debug)

# Nothing links wick::compiled, so it must not have been built.
file(GLOB_RECURSE built ${work}/build/*wick_compiled*.a ${work}/build/*wick_compiled*.lib)
expect_equal("Libraries built unasked" "${built}" "")

if(WAY STREQUAL "find_package")
    run(${CMAKE_COMMAND} -DWITH_GPU=ON ${work}/build)
    run(${CMAKE_COMMAND} --build ${work}/build --config Debug --target tracer)
    execute_process(COMMAND ${work}/build/bin/tracer OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
    expect_equal("The tracer's output" "${said}" "0 shaders")
endif()

# An installed wick::import names the packages that it lacks, and builds once they are there.
if(WAY STREQUAL "find_package" AND has_import_packages)
    execute_process(COMMAND ${CMAKE_COMMAND} -DWITH_IMPORT=ON ${work}/build OUTPUT_QUIET ERROR_VARIABLE said)
    if(NOT said MATCHES "pugixml.*TIFF")
        message(FATAL_ERROR "The missing packages were not named: ${said}")
    endif()
    run(${CMAKE_COMMAND} -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=OFF -DCMAKE_DISABLE_FIND_PACKAGE_TIFF=OFF ${work}/build)
    run(${CMAKE_COMMAND} --build ${work}/build --config Debug --target importer)
    execute_process(COMMAND ${work}/build/bin/importer OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
    expect_equal("The importer's output" "${said}" "a.p: the file is empty")
endif()
