# SQLite for one thread and no operating system. Its cache of 4 pages and no lookaside suit a chip's
# heap. The journal and the flushing are SQLite's defaults.
add_library(${library} STATIC "${source}/sqlite3.c")
target_include_directories(${library} SYSTEM PUBLIC "${source}")
target_compile_definitions(${library} PRIVATE
    SQLITE_OS_OTHER=1 SQLITE_THREADSAFE=0 SQLITE_TEMP_STORE=3 SQLITE_DEFAULT_MEMSTATUS=0
    SQLITE_DEFAULT_CACHE_SIZE=4 SQLITE_DEFAULT_PCACHE_INITSZ=0 SQLITE_OMIT_LOOKASIDE
    SQLITE_OMIT_DATETIME_FUNCS SQLITE_OMIT_DEPRECATED SQLITE_OMIT_DESERIALIZE SQLITE_OMIT_JSON
    SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_SHARED_CACHE SQLITE_OMIT_UTF16 SQLITE_OMIT_WAL)
target_compile_options(${library} PRIVATE ${options})
# Optimising and instrumenting its one huge file would cost the tests minutes.
if(ESPBENCH_SANITIZE)
    target_compile_options(${library} PRIVATE -O0 -fno-sanitize=all)
endif()
# As a library, since ESP-IDF's projects do not pass a private dependency's options on.
target_link_libraries(${adapter} INTERFACE -Wl,--undefined=espbench_with_sqlite)

# ESP-IDF's assert() evaluates its argument even with NDEBUG, and SQLite's name what is not there.
set(plain_assert "${CMAKE_CURRENT_BINARY_DIR}/sqlite-include")
file(CONFIGURE OUTPUT "${plain_assert}/assert.h" CONTENT "#define assert(condition) ((void)0)\n")
target_include_directories(${library} BEFORE PRIVATE "${plain_assert}")
