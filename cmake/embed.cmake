# Compiles a file into a target, as `const std::string_view espbench::embedded::NAME`, so that the
# tool is one program that needs no data folder.
function(espbench_embed target name file)
    file(READ "${file}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
    set(source "${PROJECT_BINARY_DIR}/embedded/${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <string_view>
using namespace std::string_view_literals;
namespace espbench::embedded {
extern const std::string_view @name@ = "@text@"sv;
}
]])
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    target_sources(${target} PRIVATE "${source}")
endfunction()
