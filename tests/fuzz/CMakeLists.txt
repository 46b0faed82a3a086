# Each NAME.cpp here is a libFuzzer target, fuzz-NAME. scripts/fuzz.sh builds and runs them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *.cpp)

if(NOT ESPBENCH_FUZZ)
    # Never built: it tells clang-tidy how to parse the targets.
    add_library(espbench_fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources} support/port.cpp)
    target_include_directories(espbench_fuzz_sources PRIVATE ..)
    target_link_libraries(espbench_fuzz_sources PRIVATE espbench_program espbench_tool espbench_warnings)
    return()
endif()

# Only what the targets reach is compiled. Only our parsers report coverage, so that the search is
# not spent inside ciphers or regular expressions.
set(root "${PROJECT_SOURCE_DIR}")
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS
     "${root}/device/protocols/*.cpp" "${root}/device/console/*.cpp" "${root}/tool/results/import/*.cpp")
list(FILTER parsers EXCLUDE REGEX "/syslog/")
foreach(name lab/network_file lab/snmp_codec results/json results/terminal_text support/plain_text
             sdk/sdkconfig)
    list(APPEND parsers "${root}/tool/${name}.cpp")
endforeach()
# Not -fsanitize=fuzzer-no-link, which cannot share a precompiled header with the other files.
set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table,indirect-calls,trace-cmp)
set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS ${coverage})
target_compile_options(espbench_core PRIVATE ${coverage})

espbench_default_adapter(3 others)
foreach(name crypto/providers suites/eap/credentials suites/lab/lab suites/wifi/pem
             suites/wifi/profile suites/wifi/station suites/eap/verdicts suites/wifi/words)
    list(APPEND others "${root}/device/${name}.cpp")
endforeach()
foreach(name lab/certificates results/chips results/pattern support/files support/os_posix
             support/strings)
    list(APPEND others "${root}/tool/${name}.cpp")
endforeach()

# Unoptimised and with precompiled headers, because compiling takes CI longer than fuzzing does.
add_library(espbench_fuzzed STATIC ${parsers} ${others})
target_include_directories(espbench_fuzzed PUBLIC .. "${root}/tool")
target_link_libraries(espbench_fuzzed PUBLIC espbench_core espbench_mbedtls espbench_warnings
                                             fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL)
target_precompile_headers(espbench_fuzzed PRIVATE <algorithm> <array> <charconv> <cmath> <filesystem>
                          <map> <memory> <optional> <span> <string> <vector> <fmt/core.h>)

add_library(espbench_fuzz_port OBJECT support/port.cpp)
target_link_libraries(espbench_fuzz_port PUBLIC espbench_fuzzed)
target_precompile_headers(espbench_fuzz_port REUSE_FROM espbench_fuzzed)

foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} "${source}")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE espbench_fuzz_port)
    target_precompile_headers(fuzz-${name} REUSE_FROM espbench_fuzzed)
endforeach()
