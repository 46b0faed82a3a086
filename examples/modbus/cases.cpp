#include "core/own_cases.hpp"
#include "modbus.hpp"

constexpr modbus::ReadRequest kRequest{.unit = 17, .first = 107, .count = 3};
constexpr modbus::Frame kFrame{0x11, 0x03, 0x00, 0x6b, 0x00, 0x03, 0x76, 0x87};

void espbench::declare_cases(Catalog& catalog) {
    catalog.add(
        CaseId("modbus.encode"), {.role = Role::codec, .protocol = "modbus", .action = "encode"},
        Effort::light,
        [](Bench& bench) { return measure_function(bench, modbus::encode, kRequest, kFrame); });
    catalog.add(
        CaseId("modbus.decode"), {.role = Role::codec, .protocol = "modbus", .action = "decode"},
        Effort::light,
        [](Bench& bench) { return measure_function(bench, modbus::decode, kFrame, kRequest); });
}
