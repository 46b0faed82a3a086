# From ESP-IDF's options to the compiler's and Mbed TLS's, as ESP-IDF 5.5 does it.

set(tuning_component "${espbench_fragments}/components/mbedtls_tuning")
include("${tuning_component}/hooks.cmake")

set(every_level -fno-jump-tables -fno-tree-switch-conversion -fstrict-volatile-bitfields)
set(espbench_flags_Og -Og -fno-shrink-wrap ${every_level})
set(espbench_flags_Os -Os -freorder-blocks ${every_level})
set(espbench_flags_O2 -O2 ${every_level})

# Writes sdkconfig.h and settings.h into `folder`, and sets the variables that it propagates.
function(espbench_apply_fragment fragment folder)
    espbench_read_fragment("${espbench_fragments}/sdkconfig.stock" CONFIG_ known)
    espbench_read_fragment("${fragment}" CONFIG_ changed)
    espbench_name_profile(profile)

    set(sdkconfig "")
    foreach(option IN LISTS known)
        if(CONFIG_${option})
            string(REGEX REPLACE "^y$" 1 value "${CONFIG_${option}}")
            string(APPEND sdkconfig "#define CONFIG_${option} ${value}\n")
        endif()
    endforeach()

    espbench_mbedtls_settings(settings "${fragment}")
    list(REMOVE_ITEM changed ${known})
    foreach(option IN LISTS changed)
        string(APPEND settings "#error The rv32 port cannot follow CONFIG_${option}.\n")
    endforeach()

    file(CONFIGURE OUTPUT "${folder}/sdkconfig.h" CONTENT "${sdkconfig}")
    file(CONFIGURE OUTPUT "${folder}/settings.h" @ONLY CONTENT [[
#include "mbedtls_tuning.h"
#define MBEDTLS_PLATFORM_MS_TIME_ALT
@settings@]])

    set(level Og)
    if(CONFIG_COMPILER_OPTIMIZATION_PERF)
        set(level O2)
    elseif(CONFIG_COMPILER_OPTIMIZATION_SIZE)
        set(level Os)
    endif()
    mbedtls_tuning_choose()
    return(PROPAGATE level profile tuning_sources tuning_hooks)
endfunction()

# No setting changes the component's arithmetic or libsodium, so all images share them.
file(GLOB tuning_arithmetic CONFIGURE_DEPENDS "${tuning_component}/arithmetic/*.cpp")
add_library(tuning_arithmetic STATIC ${tuning_arithmetic})
mbedtls_tuning_optimise(tuning_arithmetic)
target_link_libraries(tuning_arithmetic PRIVATE espbench_warnings)
mbedtls_tuning_add_libsodium(tuning_libsodium "${ESPBENCH_LIBSODIUM_SOURCE}")
foreach(library tuning_arithmetic tuning_libsodium)
    target_compile_options(${library} PRIVATE ${every_level} $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
    set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()

# Gives `library` the settings in `folder`, and as LIBRARY_hooks those that espbench_apply_fragment()
# has chosen. Further arguments are targets that compile some of its files.
function(espbench_tune_mbedtls library folder)
    target_include_directories(${library} PUBLIC "${folder}" "${tuning_component}/include")
    list(FILTER tuning_sources INCLUDE REGEX "/hooks/[^/]+$")
    if(NOT tuning_sources)
        return()
    endif()
    mbedtls_tuning_make_room("${folder}/stubs" "${tuning_hooks}" ${library} ${ARGN})
    set(hooks ${library}_hooks)
    add_library(${hooks} OBJECT EXCLUDE_FROM_ALL ${tuning_sources})
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
        set_property(TARGET ${hooks} PROPERTY ${property} $<TARGET_PROPERTY:${library},INTERFACE_${property}>)
    endforeach()
    target_compile_options(${hooks} PRIVATE ${every_level} -fno-exceptions)
    mbedtls_tuning_optimise(${hooks})
    add_dependencies(${library} ${hooks})
    target_link_libraries(${library} INTERFACE $<TARGET_OBJECTS:${hooks}> tuning_arithmetic tuning_libsodium)
endfunction()
