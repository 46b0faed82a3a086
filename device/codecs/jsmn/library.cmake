# Its header is all of it. Compiled apart, it is optimised and sized as the other libraries are.
set(files "${CMAKE_CURRENT_BINARY_DIR}/jsmn.c")
file(CONFIGURE OUTPUT "${files}" CONTENT "#undef JSMN_HEADER\n#include <jsmn.h>\n")
# Without links to parents, its time grows with the square of an array's length.
set(definitions JSMN_HEADER JSMN_PARENT_LINKS JSMN_STRICT)
