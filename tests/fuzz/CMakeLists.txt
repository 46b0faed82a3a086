# Each NAME.cpp here is a libFuzzer target, fuzz-NAME. scripts/fuzz.sh builds and runs them. They
# link the very libraries that the tests do.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *.cpp)

add_library(espbench_fuzz_port OBJECT EXCLUDE_FROM_ALL support/port.cpp)
target_include_directories(espbench_fuzz_port PUBLIC ..)
target_link_libraries(espbench_fuzz_port PUBLIC espbench_program espbench_tool espbench_warnings)
target_precompile_headers(espbench_fuzz_port REUSE_FROM espbench_tool)

add_custom_target(fuzzers)
foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} EXCLUDE_FROM_ALL "${source}")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE espbench_fuzz_port)
    target_precompile_headers(fuzz-${name} REUSE_FROM espbench_tool)
    add_dependencies(fuzzers fuzz-${name})
endforeach()
target_link_libraries(fuzz-verifiers PRIVATE tuning_arithmetic)
