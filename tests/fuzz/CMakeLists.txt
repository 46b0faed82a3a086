# Each NAME.cpp here is a libFuzzer target, fuzz-NAME. scripts/fuzz.sh builds and runs them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *.cpp)

if(NOT ESPBENCH_FUZZ)
    # Never built: it tells clang-tidy how to parse the targets.
    add_library(espbench_fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
    target_link_libraries(espbench_fuzz_sources PRIVATE espbench_program espbench_warnings)
    return()
endif()

# Only the protocols report coverage, so that the search is not spent inside hashes and ciphers.
set(device "${PROJECT_SOURCE_DIR}/device")
file(GLOB_RECURSE crypto_sources CONFIGURE_DEPENDS "${device}/crypto/*.cpp")
file(GLOB_RECURSE protocol_sources CONFIGURE_DEPENDS "${device}/protocols/*.cpp")
set_source_files_properties(${protocol_sources} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
espbench_device_library(espbench_fuzzed ${crypto_sources} ${protocol_sources})
target_link_libraries(espbench_fuzzed PUBLIC espbench_core espbench_mbedtls)

foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} "${source}")
    target_compile_options(fuzz-${name} PRIVATE ${ESPBENCH_OPTIMIZATION} -fsanitize=fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE espbench_linux_port espbench_fuzzed espbench_warnings)
endforeach()
