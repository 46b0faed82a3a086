cmake_minimum_required(VERSION 3.16)

# First, since an old ESP-IDF would stop at a missing component before it came to ours.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/idf-versions.cmake")

# Only what main needs: the build is shorter, and no unused component takes memory.
set(COMPONENTS main)
set(PROJECT_VER 0.1.0)

include($ENV{IDF_PATH}/tools/cmake/project.cmake)

# The fragments that ESP-IDF itself would choose.
if(NOT SDKCONFIG_DEFAULTS)
    set(SDKCONFIG_DEFAULTS "$ENV{SDKCONFIG_DEFAULTS}")
endif()
if(NOT SDKCONFIG_DEFAULTS)
    set(SDKCONFIG_DEFAULTS sdkconfig.defaults)
endif()
espbench_adapt_fragments(SDKCONFIG_DEFAULTS)

project(espbench)
