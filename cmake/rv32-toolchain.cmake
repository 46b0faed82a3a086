# Bare-metal RV32IMC, the ESP32-C3's instruction set, with Debian's GCC and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_CXX_COMPILER riscv64-unknown-elf-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Debian 12 has no libstdc++ for RISC-V. Set-up unpacks Arm's headers, which serve as long as the
# code keeps to the header-only parts of the library.
include("${CMAKE_CURRENT_LIST_DIR}/deps.cmake")
espbench_locate(libstdc++ unpacked)
file(GLOB libstdcxx "${unpacked}/usr/include/newlib/c++/*")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${libstdcxx} ${libstdcxx}/arm-none-eabi/thumb/v6-m/nofp)

set(CMAKE_C_FLAGS_INIT "--specs=picolibc.specs -march=rv32imc -misa-spec=2.2 -mabi=ilp32")
string(APPEND CMAKE_C_FLAGS_INIT " -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-threadsafe-statics")

# The C driver links, because the C++ one asks for the library that is missing.
set(CMAKE_CXX_LINK_EXECUTABLE
    "<CMAKE_C_COMPILER> ${CMAKE_C_FLAGS_INIT} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
