cmake_minimum_required(VERSION 3.25)
project(modbus C CXX)

find_package(espbench REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/../../cmake")
espbench_add_cases(modbus cases.cpp modbus.cpp)
