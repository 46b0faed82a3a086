#include "results/published.hpp"

#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "results/chips.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"

namespace espbench::embedded {
extern const std::string_view kPublishedFiles;
}

namespace espbench::results {

std::vector<ResultFile> published(std::string_view chip) {
    const std::string wanted = chip.empty() ? "" : chip_named(chip);
    std::vector<ResultFile> files;
    std::set<std::string> chips;
    for (std::string_view rest = embedded::kPublishedFiles; !trim(rest).empty();) {
        ResultFile file = from_json_text(take_until(rest, '\f'));
        chips.insert(file.run.target);
        if (wanted.empty() || file.run.target == wanted) files.push_back(std::move(file));
    }
    if (files.empty()) {
        throw BadInput(fmt::format("there are no published figures for the {}. Try one of: {}",
                                   wanted, fmt::join(chips, ", ")));
    }
    return files;
}

}  // namespace espbench::results
