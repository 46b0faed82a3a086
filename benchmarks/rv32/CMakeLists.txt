# The images that benchmarks/codecs.cpp and providers.cpp run. They are built only on request.
espbench_add_cases(bare-codecs.elf bare_codecs.cpp ../../device/suites/codecs/readings.cpp)
foreach(codec cjson hiredis zlib)
    target_link_libraries(bare-codecs.elf PRIVATE espbench_codecs_Og_${codec}_library)
endforeach()
set_target_properties(bare-codecs.elf PROPERTIES EXCLUDE_FROM_ALL ON)
# As the cases and the adapters are. It comes after the profile's own level.
set_property(SOURCE bare_calls.cpp bare_codecs.cpp PROPERTY COMPILE_OPTIONS -O2)

if(NOT TARGET wolfssl_stock OR NOT TARGET libsodium_stock)
    return()
endif()

espbench_add_cases(bare-calls.elf bare_calls.cpp)
target_link_libraries(bare-calls.elf PRIVATE wolfssl_stock_library libsodium_stock_library)

# wolfCrypt's own benchmark, on the very library that the stock image links.
set(theirs "${ESPBENCH_WOLFSSL_SOURCE}/wolfcrypt/benchmark/benchmark.c")
add_executable(wolfcrypt-benchmark.elf wolfcrypt_main.cpp "${theirs}")
target_link_libraries(wolfcrypt-benchmark.elf PRIVATE espbench_stock wolfssl_stock_library)
set_source_files_properties("${theirs}" PROPERTIES COMPILE_OPTIONS -w COMPILE_DEFINITIONS
    "BENCH_EMBEDDED;NO_MAIN_FUNCTION;USE_CERT_BUFFERS_2048;USE_CERT_BUFFERS_256;WOLFSSL_USER_CURRTIME;WOLFSSL_BENCHMARK_FIXED_UNITS_KB")

set_target_properties(bare-calls.elf wolfcrypt-benchmark.elf PROPERTIES EXCLUDE_FROM_ALL ON)
