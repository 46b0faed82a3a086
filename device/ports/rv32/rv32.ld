/* In the memory of QEMU's "virt" board: the code, then the stack, the static data and the heap. */
__flash = 0x80000000;
__flash_size = 4M;

__stack_bottom = __flash + __flash_size;
__stack = __stack_bottom + 64K;

__ram = __stack;
__ram_size = 1M;

INCLUDE picolibcpp.ld

/* About what an ESP32-C3 has free before it starts Wi-Fi. */
__heap_end = __heap_start + 320K;
