set(files alloc.c hiredis.c read.c sds.c)
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND files async.c net.c)  # Never called. The other targets' linkers drop what names them.
else()
    set(options -DSSIZE_MAX=INT_MAX)  # picolibc and newlib lack it.
endif()
