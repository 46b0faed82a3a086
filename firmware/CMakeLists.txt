cmake_minimum_required(VERSION 3.16)

# First, since an old ESP-IDF would stop at a missing component before it came to ours.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/idf-versions.cmake")

# Only what main needs: the build is shorter, and no unused component takes memory.
set(COMPONENTS main)
set(PROJECT_VER 0.1.0)

# The fragments that ESP-IDF itself would choose.
if(NOT SDKCONFIG_DEFAULTS)
    set(SDKCONFIG_DEFAULTS "$ENV{SDKCONFIG_DEFAULTS}")
endif()
if(NOT SDKCONFIG_DEFAULTS)
    set(SDKCONFIG_DEFAULTS sdkconfig.defaults)
endif()
espbench_adapt_fragments(SDKCONFIG_DEFAULTS)

# The component manager would download libsodium for mbedtls_tuning. That is needed only for its
# X25519, and only where set-up has not brought the source.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/deps.cmake")
espbench_locate(libsodium libsodium_source)
espbench_fragments_have("${SDKCONFIG_DEFAULTS}" CONFIG_MBEDTLS_TUNING_X25519=y needs_libsodium)
if(EXISTS "${libsodium_source}" OR NOT needs_libsodium)
    set(ENV{IDF_COMPONENT_MANAGER} 0)
endif()

include($ENV{IDF_PATH}/tools/cmake/project.cmake)
project(espbench)
