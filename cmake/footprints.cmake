# A script for codecs.cmake. For each of `adapters`, it links what that object calls of `library`, and
# nothing else, into a program that is never run. It writes their sizes to `output` as C.
cmake_minimum_required(VERSION 3.16)

function(run result)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text ERROR_VARIABLE errors RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "Cannot size ${library}: ${ARGN}: ${status}\n${errors}")
    endif()
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

string(REGEX REPLACE "nm([^/\\]*)$" "size\\1" size "${nm}")
separate_arguments(flags NATIVE_COMMAND "${flags}")
foreach(flag IN LISTS flags)
    if(flag MATCHES "^@\"?([^\"]+)")  # ESP-IDF keeps them in a file.
        file(READ "${CMAKE_MATCH_1}" more)
        separate_arguments(more UNIX_COMMAND "${more}")
        list(REMOVE_ITEM flags "${flag}")
        list(APPEND flags ${more})
    endif()
endforeach()
list(FILTER flags EXCLUDE REGEX "specs=")  # They would bring a C library's linker script.
get_filename_component(folder "${output}" DIRECTORY)
file(MAKE_DIRECTORY "${folder}")

set(source "#include <stdint.h>\nstruct Footprint { uint32_t flash, static_ram; };\n")
foreach(adapter IN LISTS adapters)
    run(undefined "${nm}" --undefined-only "${adapter}")
    string(REGEX MATCHALL "U [A-Za-z0-9_]+" roots "${undefined}")
    list(TRANSFORM roots REPLACE "^U " "-Wl,--undefined=")
    run(unused "${compiler}" ${flags} -nostdlib -static ${roots} "${library}" -o "${output}.elf"
        -Wl,--entry=0,--gc-sections,--build-id=none,--unresolved-symbols=ignore-all)
    run(table "${size}" "${output}.elf")
    if(NOT table MATCHES "\n *([1-9][0-9]*)[ \t]+([0-9]+)[ \t]+([0-9]+)")
        message(FATAL_ERROR "${adapter} calls nothing of ${library}:\n${table}")
    endif()
    math(EXPR flash "${CMAKE_MATCH_1} + ${CMAKE_MATCH_2}")
    math(EXPR static_ram "${CMAKE_MATCH_2} + ${CMAKE_MATCH_3}")
    get_filename_component(job "${adapter}" NAME_WE)
    string(APPEND source "const struct Footprint ${prefix}${job}_footprint = {${flash}, ${static_ram}};\n")
endforeach()
file(REMOVE "${output}.elf")
file(WRITE "${output}" "${source}")
