# find_package(espbench): the device program as a library, for cases of your own, on the host and on
# rv32 (docs/own-cases.md).
set(ESPBENCH_PROFILE stock CACHE STRING "For rv32: the profile, stock or tuned")

if(NOT TARGET espbench_core)
    # The tool brings parts that are built already (parts.cmake). On the host they cannot serve a
    # project that chooses its own level or libraries.
    if(ESPBENCH_PARTS AND CMAKE_SYSTEM_NAME STREQUAL "Generic")
        enable_language(C)  # Its driver links.
        include("${ESPBENCH_PARTS}")
    elseif(ESPBENCH_PARTS AND NOT DEFINED ESPBENCH_OPTIMIZATION AND NOT DEFINED ESPBENCH_PROVIDERS)
        find_package(Threads REQUIRED)
        include("${ESPBENCH_PARTS}")
    else()
        set(ESPBENCH_TOOL OFF)
        add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/.." espbench EXCLUDE_FROM_ALL)
    endif()
endif()

# A program that serves the cases which the sources declare in espbench::declare_cases(). They are
# compiled at the level that its reports name.
function(espbench_add_cases name)
    add_executable(${name} ${ARGN})
    if(TARGET espbench_cases)
        target_link_libraries(${name} PRIVATE espbench_cases)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Generic")
        target_link_libraries(${name} PRIVATE espbench_cases_${ESPBENCH_PROFILE})
    else()
        target_link_libraries(${name} PRIVATE espbench_cases_host espbench_chosen_providers)
    endif()
    # The tool learns from these what to build and run.
    if(ESPBENCH_PARTS)
        file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/espbench-programs/${name}" CONTENT "$<TARGET_FILE:${name}>")
    endif()
endfunction()
