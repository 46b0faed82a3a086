# The trial client of `espbench check`: trial-NAME.elf and, with fixed-point tables,
# trial-NAME-tables.elf. It takes every other option of ESP-IDF while it runs, and the hooks of
# mbedtls_tuning too. So there is a NAME only for each optimisation level, and for each fragment of
# that component's further settings which the tool leaves in trials/.
set(trial_folder "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB trial_sources CONFIGURE_DEPENDS "${trial_folder}/*.cpp")
set(trial_wraps mbedtls_oid_get_ec_grp mbedtls_oid_get_sig_alg mbedtls_oid_get_md_alg
    mbedtls_ecp_group_load mbedtls_x509_time_cmp mbedtls_pk_verify_ext mbedtls_pk_verify_restartable)
list(TRANSFORM trial_wraps PREPEND LINKER:--wrap=)
# No TLS client calls these, and they would add a third to the time that a build takes.
set(trial_unused "/(ssl_(tls1._server|cache|cookie|ticket|debug.*)|x509write.*|x509_(create|csr)|pkcs7|lms|lmots|version.*|error|debug|ecjpake|psa_crypto_(se|storage)|psa_its.*|net_sockets|timing)\\.c$")

# hooks.cpp chooses between each of these and Mbed TLS's own.
set(trial_hooks ecdsa_verify_restartable ecp_mul_restartable rsa_rsassa_pkcs1_v15_verify rsa_rsassa_pss_verify_ext)
list(TRANSFORM trial_hooks REPLACE ".+" "mbedtls_\\0=hook_\\0")
list(APPEND trial_hooks mbedtls_stock_ecdsa_verify_restartable=after_ecdsa_hook)
file(STRINGS "${espbench_fragments}/sdkconfig.tuned" every_hook REGEX "^CONFIG_MBEDTLS_TUNING_")

# Further arguments are lines of an sdkconfig.
function(espbench_trial name)
    set(name trial-${name})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    string(JOIN "\n" lines ${every_hook} ${ARGN})
    file(CONFIGURE OUTPUT "${folder}/fragment" CONTENT "${lines}\n")
    espbench_apply_fragment("${folder}/fragment" "${folder}")
    file(CONFIGURE OUTPUT "${folder}/trial.h" CONTENT
         "#include \"settings.h\"\n#include \"ports/rv32/trial/client_settings.h\"\n")
    set(library mbedtls_${name})
    espbench_add_mbedtls(${library} trial.h ${espbench_flags_${level}} -g0)
    get_target_property(sources ${library} SOURCES)
    list(FILTER sources EXCLUDE REGEX "${trial_unused}")

    # The curves' code comes first and in one piece. Scattered, it would fight for lines of the ESP32's
    # cache by the luck of this image, and the figures would differ from those of `run --chip`.
    set(arithmetic ecp_curves ecp bignum bignum_core constant_time platform_util platform)
    list(TRANSFORM arithmetic REPLACE ".+" "${ESPBENCH_MBEDTLS_SOURCE}/library/\\0.c")
    list(REMOVE_ITEM sources ${arithmetic})
    foreach(image ${name} ${name}-tables)
        add_library(${image}-curves OBJECT ${arithmetic})
        target_compile_options(${image}-curves PRIVATE ${espbench_flags_${level}} -g0)
        target_link_libraries(${image}-curves PRIVATE ${library})
        set_target_properties(${image}-curves PROPERTIES COMPILE_WARNING_AS_ERROR OFF EXCLUDE_FROM_ALL ON)
    endforeach()
    target_compile_definitions(${name}-tables-curves PRIVATE TRIAL_HAS_TABLES)
    set_target_properties(${library} PROPERTIES SOURCES "${sources}")
    espbench_tune_mbedtls(${library} "${folder}" ${name}-curves ${name}-tables-curves)
    target_compile_definitions(${library}_hooks PRIVATE ${trial_hooks})

    add_library(${name}-client OBJECT ${trial_sources} target.cpp)
    espbench_device_options(${name}-client -O2)
    set_target_properties(${name}-client PROPERTIES LEVEL -${level} PROFILE ${profile})
    target_link_libraries(${name}-client PRIVATE ${library})
    set_target_properties(${library} ${name}-client PROPERTIES EXCLUDE_FROM_ALL ON)

    foreach(image ${name} ${name}-tables)
        add_executable(${image} $<TARGET_OBJECTS:${image}-curves> $<TARGET_OBJECTS:${name}-client>)
        target_link_libraries(${image} PRIVATE -Wl,--whole-archive espbench_rv32_port
                              -Wl,--no-whole-archive ${library} espbench_core)
        target_link_options(${image} PRIVATE --oslib=semihost --crt0=hosted
            "-L${CMAKE_CURRENT_SOURCE_DIR}" "-T${trial_folder}/trial.ld"
            LINKER:--no-warn-rwx-segments,--strip-debug ${espbench_wrap_heap} ${trial_wraps})
        set_target_properties(${image} PROPERTIES SUFFIX .elf EXCLUDE_FROM_ALL ON)
    endforeach()
endfunction()

add_custom_target(trials)
set(line_of_Os CONFIG_COMPILER_OPTIMIZATION_SIZE=y)
set(line_of_O2 CONFIG_COMPILER_OPTIMIZATION_PERF=y)
foreach(level Og Os O2)
    espbench_trial(${level} ${line_of_${level}})
    add_dependencies(trials trial-${level} trial-${level}-tables)
endforeach()

file(GLOB trial_fragments CONFIGURE_DEPENDS "${PROJECT_BINARY_DIR}/trials/*")
foreach(fragment IN LISTS trial_fragments)
    cmake_path(GET fragment STEM name)
    file(STRINGS "${fragment}" lines)
    espbench_trial(${name} ${lines})
endforeach()
