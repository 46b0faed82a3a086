espbench_add_cases(probes.elf probes.cpp)
target_link_libraries(probes.elf PRIVATE espbench_warnings)
espbench_add_cases(secrets.elf secrets.cpp)
target_link_libraries(secrets.elf PRIVATE tuning_libsodium espbench_warnings)

add_executable(answers.elf answers.cpp)
target_include_directories(answers.elf PRIVATE .. "${PROJECT_SOURCE_DIR}/firmware/components/mbedtls_tuning")
target_compile_options(answers.elf PRIVATE -fno-exceptions)
mbedtls_tuning_optimise(answers.elf)
target_link_libraries(answers.elf PRIVATE tuning_arithmetic espbench_warnings)
target_link_options(answers.elf PRIVATE --oslib=semihost --crt0=semihost LINKER:--no-warn-rwx-segments
                    "-T${PROJECT_SOURCE_DIR}/device/ports/rv32/rv32.ld")
