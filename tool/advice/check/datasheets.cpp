#include "advice/check/datasheets.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "support/strings.hpp"

namespace espbench::embedded {
extern const std::string_view kBudgetFigures;
}

namespace espbench::advice {

Premise datasheet_figure(std::string_view name, const results::Chip& chip) {
    static const auto lines = rows_of(embedded::kBudgetFigures);
    for (const std::vector<std::string_view>& words : lines) {
        if (words.at(0) != name || (words.at(1) != "*" && words.at(1) != chip.name)) continue;
        const auto number = [&](std::size_t at) { return std::stod(std::string(words.at(at))); };
        return {{number(2), number(3), number(4)}, std::string(words.at(5))};
    }
    throw std::logic_error(fmt::format("budget.txt has no {} for the {}", name, chip.name));
}

}  // namespace espbench::advice
