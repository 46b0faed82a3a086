#include "core/catalog.hpp"

#include "core/port.hpp"

namespace espbench {

void Catalog::include(Suite suite) {
    provider_ = kPlatformProvider;
    needs_ = Needs::nothing;
    suite(*this);
}

void Catalog::add(const CaseId& id, Effort effort, CaseBody body) {
    visit(id, 0, {}, effort, body);
}

void Catalog::add_sizes(const CaseId& id, std::span<const std::uint32_t> sizes, Effort effort,
                        CaseBody body) {
    for (const std::uint32_t bytes : sizes) visit(id, bytes, {}, effort, body);
}

void Catalog::add_bulk(const CaseId& id, std::span<const std::uint32_t> sizes, CaseBody body) {
    add_sizes(id, sizes, Effort::light, body);
    if (!port::target().has_psram) return;
    for (const std::uint32_t bytes : sizes) {
        if (bytes >= 1024) visit(id, bytes, kPsramVariant, Effort::light, body);
    }
}

void Catalog::relay(Case subject, bool is_offered) {
    subject.ordinal = next_ordinal_++;
    if (is_offered) visitor_(subject);
}

void Catalog::visit(const CaseId& id, std::uint32_t bytes, std::string_view variant, Effort effort,
                    CaseBody body) {
    CaseId full_id = id;
    if (bytes != 0) full_id.print('/', bytes);
    visitor_({next_ordinal_++, full_id, provider_, variant, bytes, effort, body, needs_});
}

void walk(std::span<const Suite> suites, CaseVisitor visitor) {
    Catalog catalog(visitor);
    for (const Suite suite : suites) catalog.include(suite);
}

}  // namespace espbench
