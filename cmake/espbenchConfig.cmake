# find_package(espbench): the device program as a library, for cases of your own. It is built from
# source with your project, so one package serves the host and rv32 (docs/own-cases.md).
if(NOT TARGET espbench_core)
    set(ESPBENCH_TOOL OFF)
    add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/.." espbench EXCLUDE_FROM_ALL)
endif()
set(ESPBENCH_PROFILE stock CACHE STRING "For rv32: the profile, stock or tuned")

# A program that serves the cases which the sources declare in espbench::declare_cases(). They are
# compiled at the level that its reports name.
function(espbench_add_cases name)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
    if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
        add_executable(${name} ${ARGN} "${root}/device/ports/rv32/main.cpp")
        target_link_libraries(${name} PRIVATE espbench_${ESPBENCH_PROFILE})
    else()
        add_executable(${name} ${ARGN} "${root}/device/ports/linux/main.cpp")
        target_link_libraries(${name} PRIVATE espbench_linux_port espbench_program)
        target_compile_options(${name} PRIVATE ${ESPBENCH_OPTIMIZATION})
    endif()
    target_compile_features(${name} PRIVATE cxx_std_20)
endfunction()
