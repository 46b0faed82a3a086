set(files adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
set(definitions ZLIB_CONST)
