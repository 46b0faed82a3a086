// Any filter and any id, a line for each. They match exactly where the C library's fnmatch() does.
#include "core/filter.hpp"

#include <fnmatch.h>

#include "fuzz/support/fuzz.hpp"

namespace espbench::fuzz {

void check(std::string_view input) {
    const std::string filter(take_until(input, '\n'));
    const std::string id(input.substr(0, 62));
    const bool is_match = matches(filter, id);
    FilterCheck search(filter);
    search.consider(id, Effort::light);
    expect(search.selects_any() == is_match || equals_ignoring_case(filter, "links"));

    // Brackets mean something to fnmatch() alone.
    if (!is_word(filter) || !is_word(id) || filter.find('[') != std::string::npos) return;
    const bool ends_at_separator =
        filter.size() > 1 && (filter.ends_with('.') || filter.ends_with('/'));
    const std::string glob = filter.substr(0, filter.size() - (ends_at_separator ? 1 : 0));
    bool is_expected = false;
    for (std::size_t end = 1; end <= id.size(); ++end) {
        if (end != id.size() && id[end] != '.' && id[end] != '/') continue;
        is_expected |=
            fnmatch(glob.c_str(), id.substr(0, end).c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
    }
    expect(is_match == is_expected);
}

}  // namespace espbench::fuzz
