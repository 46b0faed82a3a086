# Profiles as sdkconfig fragments, for the firmware and for rv32 alike.
get_filename_component(espbench_fragments "${CMAKE_CURRENT_LIST_DIR}/../firmware" ABSOLUTE)

# Sets a variable PREFIX<option> for each line of a fragment, and lists the options in `names`.
# As in ESP-IDF, "n" becomes the empty string.
function(espbench_read_fragment file prefix names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" lines REGEX "^CONFIG_")
    set(found "")
    foreach(line IN LISTS lines)
        string(REGEX MATCH "^CONFIG_([A-Z0-9_]+)=n?(.*)" line "${line}")
        set(${prefix}${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" PARENT_SCOPE)
        list(APPEND found ${CMAKE_MATCH_1})
    endforeach()
    set(${names} ${found} PARENT_SCOPE)
endfunction()

# Names the profile of the CONFIG_ variables in scope: stock, tuned or custom.
function(espbench_name_profile result)
    espbench_read_fragment("${espbench_fragments}/sdkconfig.stock" wanted_ options)
    foreach(candidate stock tuned)
        espbench_read_fragment("${espbench_fragments}/sdkconfig.${candidate}" wanted_ unused)
        set(${result} ${candidate})
        foreach(option IN LISTS options)
            if(NOT option IN_LIST espbench_absent_options  # From idf-versions.cmake.
               AND NOT "${CONFIG_${option}}" STREQUAL "${wanted_${option}}")
                set(${result} custom)
            endif()
        endforeach()
        if(${result} STREQUAL candidate)
            break()
        endif()
    endforeach()
    set(${result} ${${result}} PARENT_SCOPE)
endfunction()
