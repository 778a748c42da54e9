# Passes if COMPILER (a command line) refuses SOURCE with exactly one error, which says the expected sentence.
cmake_minimum_required(VERSION 3.21)

file(READ ${SOURCE} text)
if(NOT text MATCHES "^// expect: ([^\r\n]+)")
    message(FATAL_ERROR "${SOURCE} must start with \"// expect: SENTENCE\".")
endif()
set(sentence "${CMAKE_MATCH_1}")

set(ENV{LC_ALL} C)
execute_process(COMMAND ${COMPILER} ${SOURCE} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)

set(marker ": (fatal )?error( C[0-9]+)?: ")
string(REGEX MATCHALL "${marker}" errors "${log}")
list(LENGTH errors count)
# Only the error's own line counts, because compilers also quote the source around it.
string(REGEX MATCH "${marker}[^\n]*" error "${log}")
string(FIND "${error}" "${sentence}" position)

if(NOT failed)
    message(FATAL_ERROR "It compiled, but should have failed with: ${sentence}")
elseif(NOT count EQUAL 1 OR position EQUAL -1)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Got ${count} error(s), but expected exactly one, saying: ${sentence}")
endif()
