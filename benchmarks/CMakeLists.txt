# Each NAME.cpp here checks a target of speed or memory, outside CI. `make benchmark NAME=...` runs it.
file(GLOB benchmark_sources CONFIGURE_DEPENDS *.cpp)
set(process "${PROJECT_SOURCE_DIR}/tests/support/process.cpp")
set_property(SOURCE "${process}" PROPERTY COMPILE_DEFINITIONS
    ESPBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ESPBENCH_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

foreach(source IN LISTS benchmark_sources)
    cmake_path(GET source STEM name)
    add_executable(benchmark-${name} EXCLUDE_FROM_ALL "${source}" "${process}")
    target_include_directories(benchmark-${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_compile_options(benchmark-${name} PRIVATE -O1)
    target_link_libraries(benchmark-${name}
        PRIVATE espbench_tool espbench_linux_port espbench_program espbench_warnings)
    add_dependencies(benchmark-${name} espbench espbench-device)
endforeach()

# Mbed TLS's own benchmark, on the very library that the Linux port links.
add_executable(mbedtls-benchmark EXCLUDE_FROM_ALL "${ESPBENCH_MBEDTLS_SOURCE}/programs/test/benchmark.c")
target_compile_options(mbedtls-benchmark PRIVATE ${ESPBENCH_OPTIMIZATION})
# That library takes its entropy from the port.
target_link_libraries(mbedtls-benchmark PRIVATE espbench_linux_port espbench_program)
target_link_options(mbedtls-benchmark PRIVATE "LINKER:--undefined=mbedtls_hardware_poll")
add_dependencies(benchmark-crypto mbedtls-benchmark)
