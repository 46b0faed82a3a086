# Bare-metal RV32IMC, the ESP32-C3's instruction set, with Debian's GCC and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_CXX_COMPILER riscv64-unknown-elf-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Debian 12 has no libstdc++ for RISC-V. Set-up unpacks Arm's headers, which serve as long as the
# code keeps to the header-only parts of the library.
file(GLOB libstdcxx "${CMAKE_CURRENT_LIST_DIR}/../.deps/libstdc++/usr/include/newlib/c++/*")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${libstdcxx} ${libstdcxx}/arm-none-eabi/thumb/v6-m/nofp)

set(CMAKE_C_FLAGS_INIT "--specs=picolibc.specs -march=rv32imc -misa-spec=2.2 -mabi=ilp32")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
