// GCC 12.2's std::filesystem::path writes narrow text as UTF-8, but reads it as Latin-1.
// windows.cmake has the linker put this in place of the std::codecvt::do_in() that it reads with.
#include <codecvt>
#include <cwchar>

extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                                 to_next);
}
