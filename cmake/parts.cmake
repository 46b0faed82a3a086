# The parts of a build that a user's own cases are linked with. `espbench run --program FOLDER` takes
# them from here, and so compiles only the user's files (tool/sdk/own_program.cpp).

# Defines espbench_cases_NAME, for espbench_add_cases() to link. `port` has its main().
function(espbench_add_cases_interface name port)
    set(cases espbench_cases_${name})
    add_library(${cases} INTERFACE)
    target_sources(${cases} INTERFACE "${device}/ports/${port}/main.cpp" "${espbench_provider_list}")
    target_include_directories(${cases} INTERFACE "${device}")
    target_compile_features(${cases} INTERFACE cxx_std_20)
    set_target_properties(${cases} PROPERTIES EXPORT_NAME espbench_cases)
endfunction()

# Further arguments are the libraries that espbench_cases_NAME links, which the target parts-NAME builds.
# A project gets them, and the compiler that made them, from `cmake -C parts/NAME-cache.cmake`.
function(espbench_offer_parts name)
    if(NOT PROJECT_IS_TOP_LEVEL)
        return()
    endif()
    add_custom_target(parts-${name})
    add_dependencies(parts-${name} ${ARGN})

    set(ESPBENCH_PARTS "${PROJECT_BINARY_DIR}/parts/${name}.cmake")
    export(TARGETS espbench_cases_${name} espbench_warnings ${ARGN} FILE "${ESPBENCH_PARTS}")
    set(espbench_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    if(CMAKE_TOOLCHAIN_FILE)  # A preset leaves it relative, from the second time on.
        cmake_path(ABSOLUTE_PATH CMAKE_TOOLCHAIN_FILE BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    endif()
    set(cache "")
    foreach(variable ESPBENCH_PARTS espbench_DIR CMAKE_TOOLCHAIN_FILE CMAKE_C_COMPILER CMAKE_CXX_COMPILER
                     CMAKE_C_FLAGS CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
        string(APPEND cache "set(${variable} [==[${${variable}}]==] CACHE STRING \"\")\n")
    endforeach()
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/parts/${name}-cache.cmake" CONTENT "${cache}")
endfunction()
