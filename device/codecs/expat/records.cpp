// A reading is an element whose attributes are its fields.
#include "codecs/records.hpp"

#include <expat.h>

#include "codecs/text_fields.hpp"
#include "core/pattern.hpp"

namespace espbench::codecs {
namespace {

// A fixed one, so that counts repeat.
constexpr auto kSalt = make_pattern<16>(Pattern::key);

struct Progress {
    std::span<Reading> left;
    bool is_valid = true;
};

void start_element(void* data, const char* name, const char** attribute) {
    auto& progress = *static_cast<Progress*>(data);
    if (std::string_view(name) != "reading") return;
    std::size_t fields = 0;
    for (; *attribute != nullptr && !progress.left.empty(); attribute += 2)
        fields += read_field(attribute[0], attribute[1], progress.left.front()) ? 1U : 0U;
    if (fields == kFields) {
        progress.left = progress.left.subspan(1);
    } else {
        progress.is_valid = false;
    }
}

Status decode(Bytes message, std::span<Reading> readings) {
    const FreedBy<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreate(nullptr));
    if (!parser) return out_of_memory(kDecoding);
    Progress progress{readings};
    XML_SetHashSalt16Bytes(parser.get(), kSalt.data());
    XML_SetUserData(parser.get(), &progress);
    XML_SetStartElementHandler(parser.get(), start_element);
    const XML_Status status = XML_Parse(parser.get(), text_of(message).data(),
                                        static_cast<int>(message.size()), XML_TRUE);
    return status == XML_STATUS_OK && progress.is_valid && progress.left.empty() ? Status{}
                                                                                 : kNotTheReadings;
}

}  // namespace

extern "C" const Footprint espbench_expat_records_footprint;
const RecordFormat espbench_expat_records{
    {"Expat " EB_VERSION(XML_MAJOR_VERSION, XML_MINOR_VERSION, XML_MICRO_VERSION),
     &espbench_expat_records_footprint},
    nullptr,
    decode};

}  // namespace espbench::codecs
