#include "results/narrowing.hpp"

#include <set>

#include "results/storage.hpp"

namespace espbench::results {

void narrow(ResultFile& file, const std::function<bool(const Row&)>& is_chosen) {
    std::set<std::string> buses;
    for (const Row& row : file.rows) {
        if (const Medium medium = medium_of(row); medium.mhz && is_chosen(row))
            buses.insert(medium.kind);
    }
    std::erase_if(file.rows, [&](const Row& row) {
        const bool is_a_warning =
            row.status == Outcome::failed && buses.contains(medium_of(row).kind);
        return !is_a_warning && !is_chosen(row);
    });
}

}  // namespace espbench::results
