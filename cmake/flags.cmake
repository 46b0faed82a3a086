# Results name the optimisation level of the code under test, so it is set here and not left to
# the build type.
set(ESPBENCH_OPTIMIZATION "-O2" CACHE STRING "The optimisation level of the code under test")

if(ESPBENCH_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=address,undefined)
endif()

# For our own code alone.
add_library(espbench_warnings INTERFACE)
target_compile_options(espbench_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow=local -Wold-style-cast)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_property(TARGET espbench_warnings PROPERTY INTERFACE_COMPILE_OPTIONS -Wall -Wextra)
endif()
