# From the CONFIG_ variables in scope: the sources that stand in for a function of Mbed TLS, and the
# linker's options that put them there.
set(tuning_sources "")
set(tuning_link_options "")

macro(tuning_replace function source)
    list(APPEND tuning_sources "${CMAKE_CURRENT_LIST_DIR}/${source}")
    list(APPEND tuning_link_options "-Wl,--wrap=${function},--undefined=__wrap_${function}")
endmacro()

if(CONFIG_MBEDTLS_TUNING_EVEREST)
    tuning_replace(mbedtls_ecp_mul everest_key_share.c)
endif()
if(CONFIG_MBEDTLS_TUNING_RISCV_INVERSION AND NOT CONFIG_IDF_TARGET_ARCH_XTENSA)
    tuning_replace(mbedtls_mpi_core_gcd_modinv_odd riscv_inversion.c)
endif()
