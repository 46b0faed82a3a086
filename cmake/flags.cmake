# Results name the optimisation level of the code under test, so it is set here and not left to
# the build type.
set(ESPBENCH_OPTIMIZATION "-O2" CACHE STRING "The optimisation level of the code under test")

if(ESPBENCH_SANITIZE)
    set(espbench_sanitizers -fsanitize=address,undefined)
    add_compile_options(${espbench_sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_link_options(${espbench_sanitizers})
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # It would move local variables off the stack, whose depth the cases measure.
        add_compile_options(-fsanitize-address-use-after-return=never)
        # For tests/memory. Inlining multiplies the call sites that it tries, and ASan takes no
        # suppression for a built-in memcpy.
        add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fno-inline-functions;-fno-builtin-memcpy>")
    endif()
endif()

# The fuzzers link the tests' libraries, so those report coverage. The list is named after its
# content, so that a change to it compiles everything again.
if(ESPBENCH_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    file(MD5 "${PROJECT_SOURCE_DIR}/tests/fuzz/coverage.txt" hash)
    configure_file(tests/fuzz/coverage.txt coverage-${hash}.txt COPYONLY)
    add_compile_options(
        "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize-coverage=inline-8bit-counters,pc-table,indirect-calls,trace-cmp>"
        "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize-coverage-allowlist=coverage-${hash}.txt>")
endif()

# For our own code alone.
add_library(espbench_warnings INTERFACE)
target_compile_options(espbench_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wold-style-cast
    $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
