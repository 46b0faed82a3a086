# What a build compiles does not depend on where the checkout is, so ccache, if it is installed,
# serves every checkout from one cache. No program then holds the checkout's path either.
file(RELATIVE_PATH root_from_build "${CMAKE_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "/$" "" root_from_build "${root_from_build}")
# The second is how the launcher spells the first.
add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" "-ffile-prefix-map=${root_from_build}/=")

find_program(ESPBENCH_CCACHE ccache)
if(ESPBENCH_CCACHE AND PROJECT_IS_TOP_LEVEL AND CMAKE_GENERATOR STREQUAL "Ninja"
   AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER "${PROJECT_SOURCE_DIR}/scripts/compile-cached.sh"
                                  "${PROJECT_SOURCE_DIR}" "${root_from_build}")
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()
