# From ESP-IDF's options to the compiler's and Mbed TLS's, as ESP-IDF 5.5 does it.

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
    include("${espbench_fragments}/components/mbedtls_tuning/replacements.cmake")
    return(PROPAGATE level profile tuning_sources tuning_link_options)
endfunction()
