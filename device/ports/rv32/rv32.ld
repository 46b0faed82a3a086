/* In the memory of QEMU's "virt" board: the code, then the stack, the static data and the heap. */
__flash = 0x80000000;
__flash_size = 4M;

__stack_bottom = __flash + __flash_size;
__stack = __stack_bottom + 64K;

__ram = __stack;
__ram_size = 1M;

/* The libraries' code comes first, so that a new case does not move it: the ESP32's cache misses,
   and so its estimates, turn on where code lies. With constants in it, the section would not get
   picolibc's flash by its attributes. */
SECTIONS
{
    .libraries : {
        KEEP(*(.text.init.enter))
        *libespbench_rv32_port.a:memory.*(.text*)
        *libmbedtls_*.a:(.text*)
        *libgcc.a:(.text*)
        *libc.a:(.text*)
    } :text
}

INCLUDE picolibcpp.ld

/* About what an ESP32-C3 has free before it starts Wi-Fi. */
__heap_end = __heap_start + 320K;
