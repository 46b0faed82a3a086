// Holds the codec cases to their targets: make benchmark NAME=codecs PROVIDERS=all
#include <regex>

#include "rv32_images.hpp"
#include "sdk/rv32_image.hpp"

int main() {
    using namespace espbench;
    using namespace espbench::benchmarks;
    bool all_met = true;
    fmt::print("Evidence: emulated; figures are instructions\n");
    sdk::Rv32Image::of_profile("stock");
    const test::Finished symbols = test::run({"nm", build_image("stock", ".elf")});
    all_met &= report(
        symbols.status == 0 && !std::regex_search(symbols.out, std::regex(" (XML|nghttp2|coap)_")),
        "no symbol of an optional library is in the stock image");
    all_met &= adapters_are_thin("bare-codecs.elf");
    fmt::print("Evidence: host\n");
    measure_within({"codec"}, 10, all_met);
    return all_met ? 0 : 1;
}
