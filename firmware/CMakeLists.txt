cmake_minimum_required(VERSION 3.16)

# Only what main needs: the build is shorter, and no unused component takes memory.
set(COMPONENTS main)
set(PROJECT_VER 0.1.0)

include($ENV{IDF_PATH}/tools/cmake/project.cmake)
project(espbench)
