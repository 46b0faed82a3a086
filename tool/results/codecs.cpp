#include "results/codecs.hpp"

#include "core/catalog.hpp"

namespace espbench::results {

bool is_of_a_codec_library(const Row& row) {
    return row.traits.role == Role::codec && !row.provider.empty() &&
           row.provider != kPlatformProvider;
}

}  // namespace espbench::results
