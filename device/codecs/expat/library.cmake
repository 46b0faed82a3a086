file(GLOB files RELATIVE "${source}" "${source}/expat/lib/x*.c")
list(FILTER files EXCLUDE REGEX "xmltok_")  # xmltok.c includes them.
set(includes "${source}/expat/lib" "${CMAKE_CURRENT_BINARY_DIR}/expat")
# Expat's usual settings. The adapter gives the hash tables their salt.
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/expat/expat_config.h" CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#define XML_POOR_ENTROPY 1
]])
