// Any requests of an upload, one to a line. A '#' at the end of one stands for the right checksum.
// What is then read back is what a plain model of the requests gives, and a refusal changes
// nothing.
#include "console/upload.hpp"

#include <map>

#include "core/frame.hpp"
#include "core/settings.hpp"
#include "fuzz/support/fuzz.hpp"
#include "support/strings.hpp"

namespace espbench::fuzz {
namespace {

class Model {
public:
    [[nodiscard]] std::string checksum() const { return std::to_string(crc32(value_)); }

    void apply(std::string_view verb, console::Words words) {
        const auto number = [&](std::size_t index) {
            return std::stoull(std::string(words[index]));
        };
        if (verb == "upload") value_.assign(number(0), '\0');
        if (verb == "piece") {
            for (std::size_t i = 0; 2 * i < words[1].size(); ++i) {
                value_.at(number(0) + i) = static_cast<char>(
                    std::stoi(std::string(words[1].substr(2 * i, 2)), nullptr, 16));
            }
        }
        if (verb != "keep" && verb != "use") return;
        expect(number(1) == crc32(value_));
        (verb == "keep" ? kept_ : lent_)[std::string(words[0])] = std::exchange(value_, {});
    }

    void compare() const {
        auto visible = lent_;
        visible.insert(kept_.begin(), kept_.end());
        for (const auto& [name, value] : visible) {
            expect(settings::is_valid_name(name) && value.size() <= settings::kMaxValueSize);
            expect(text_of(settings::get(name.c_str()).take()) == value);
        }
    }

private:
    std::string value_;
    std::map<std::string, std::string> kept_;
    std::map<std::string, std::string> lent_;
};

}  // namespace

void check(std::string_view input) {
    settings::begin_run();
    console::Upload upload;
    Model model;
    // The tool gives an upload up at its first refusal.
    for (bool is_refused = false; !input.empty() && !is_refused;) {
        std::string line(take_until(input, '\n'));
        if (line.ends_with('#')) line.replace(line.size() - 1, 1, model.checksum());
        std::string_view rest = line;
        const std::string_view verb = take_until(rest, ' ');
        const auto words = console::split_words(rest);
        if (!words) break;
        StringWriter reply;
        console::JsonWriter json(reply);
        is_refused = !upload.answer(verb, *words, json);
        expect(reply.text().empty() == is_refused);
        if (!is_refused) model.apply(verb, *words);
    }
    model.compare();
}

}  // namespace espbench::fuzz
