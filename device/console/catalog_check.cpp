#include "console/catalog_check.hpp"

#include <algorithm>

#include "core/frame.hpp"
#include "core/owned.hpp"

namespace espbench::console {
namespace {

using Name = Text<Frame::kMaxPayload>;

Name name_of(const Case& subject) {
    return Name(subject.id, ' ', subject.provider, ' ', subject.variant);
}

bool are_words(const Traits& traits) {
    return std::ranges::all_of(Traits::words(), [&](const auto& parameter) {
        const std::string_view word = traits.*parameter.second;
        return word.empty() || (is_word(word) && word.size() <= kLongestParameter);
    });
}

std::size_t count_namesakes(std::span<const Suite> suites, std::string_view name) {
    std::size_t count = 0;
    walk(suites, [&](const Case& other) { count += name_of(other).view() == name ? 1U : 0U; });
    return count;
}

}  // namespace

// Checksums find the suspects, because the names themselves would not fit a chip's memory.
Text<160> find_fault(Session& session) {
    if (session.suites_are_sound) return {};
    const std::span<const Suite> suites = session.suites;
    std::size_t count = 0;
    walk(suites, [&](const Case& /*subject*/) { ++count; });
    const auto checksums = Array<std::uint32_t>::zeroed(count);
    if (!checksums) return Text<160>("no memory is left to check the cases");

    Text<160> fault;
    std::size_t seen = 0;
    walk(suites, [&](const Case& subject) {
        if (!fault.empty() || seen == count) return;
        const Name name = name_of(subject);
        const std::uint32_t checksum = (*checksums)[seen] = crc32(name);
        if (!is_word(subject.id) || !is_word(subject.provider)) {
            fault.print("a case's id and provider must each be one word of ASCII: '", subject.id,
                        "'");
        } else if (CaseId(subject.id).full()) {
            static_assert(std::is_same_v<CaseId, Text<63>>);
            fault.print("a case's id has at most 62 characters: '", subject.id, "...'");
        } else if (!are_words(subject.traits)) {
            fault.print("each parameter of ", subject.id, " must be one word of ASCII, of at most ",
                        kLongestParameter, " characters");
        } else if (std::ranges::count(checksums->first(seen), checksum) != 0 &&
                   count_namesakes(suites, name) > 1) {
            fault.print("two cases have the id ", subject.id, ". Give each its own.");
        }
        ++seen;
    });
    session.suites_are_sound = fault.empty();
    return fault;
}

}  // namespace espbench::console
