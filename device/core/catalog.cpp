#include "core/catalog.hpp"

#include "core/port.hpp"

namespace espbench {

void Catalog::include(Suite suite) {
    provider_ = kPlatformProvider;
    needs_ = Needs::nothing;
    suite(*this);
}

void Catalog::add(const CaseId& id, const Traits& traits, Effort effort, CaseBody body) {
    visit(id, traits, 0, {}, effort, body);
}

void Catalog::add_sizes(const CaseId& id, const Traits& traits, Sizes sizes, Effort effort,
                        CaseBody body) {
    for (const std::uint32_t bytes : sizes) visit(id, traits, bytes, {}, effort, body);
}

void Catalog::add_bulk(const CaseId& id, const Traits& traits, Sizes sizes, CaseBody body) {
    add_sizes(id, traits, sizes, Effort::light, body);
    if (!port::target().has_psram) return;
    for (const std::uint32_t bytes : sizes) {
        if (bytes >= 1024) visit(id, traits, bytes, kPsramVariant, Effort::light, body);
    }
}

void Catalog::relay(Case subject, bool is_offered) {
    subject.ordinal = next_ordinal_++;
    if (is_offered) visitor_(subject);
}

void Catalog::visit(const CaseId& id, Traits traits, std::uint32_t bytes, std::string_view variant,
                    Effort effort, CaseBody body) {
    CaseId full_id = id;
    if (bytes != 0) {
        full_id.print('/', bytes);
        traits.size = bytes;
    }
    visitor_({next_ordinal_++, full_id, provider_, variant, bytes, effort, body, needs_, traits});
}

void walk(std::span<const Suite> suites, CaseVisitor visitor) {
    Catalog catalog(visitor);
    for (const Suite suite : suites) catalog.include(suite);
}

}  // namespace espbench
