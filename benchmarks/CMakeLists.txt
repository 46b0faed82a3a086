# Each NAME.cpp here checks a target of speed or memory, outside CI. `make benchmark NAME=...` runs it.
file(GLOB benchmark_sources CONFIGURE_DEPENDS *.cpp)

add_library(espbench_benchmark_support OBJECT EXCLUDE_FROM_ALL ../tests/support/process.cpp)
target_compile_definitions(espbench_benchmark_support PRIVATE
    ESPBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ESPBENCH_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_include_directories(espbench_benchmark_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(espbench_benchmark_support PUBLIC -O1)
target_link_libraries(espbench_benchmark_support PUBLIC espbench_tool espbench_warnings)

foreach(source IN LISTS benchmark_sources)
    cmake_path(GET source STEM name)
    add_executable(benchmark-${name} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(benchmark-${name}
        PRIVATE espbench_benchmark_support espbench_linux_port espbench_program)
    add_dependencies(benchmark-${name} espbench espbench-device)
endforeach()

# Mbed TLS's own benchmark, on the very library that the Linux port links.
add_executable(mbedtls-benchmark EXCLUDE_FROM_ALL "${ESPBENCH_MBEDTLS_SOURCE}/programs/test/benchmark.c")
target_compile_options(mbedtls-benchmark PRIVATE ${ESPBENCH_OPTIMIZATION})
# That library takes its entropy from the port.
target_link_libraries(mbedtls-benchmark PRIVATE espbench_linux_port espbench_program)
target_link_options(mbedtls-benchmark PRIVATE "LINKER:--undefined=mbedtls_hardware_poll")
add_dependencies(benchmark-crypto mbedtls-benchmark)

target_sources(benchmark-link PRIVATE "${PROJECT_SOURCE_DIR}/tests/support/simulated_board.cpp"
                                      "${PROJECT_SOURCE_DIR}/tests/support/pseudo_terminal.cpp")
