#include "suites/storage/ram_disk.hpp"

namespace espbench::suites {

Status RamDisk::renew() {
    unmount();
    EB_TRY(memory_.erase(0, memory_.size()));
    EB_TRY(kind_ == Kind::fat ? storage::format_fat(flash_) : storage::format_littlefs(flash_));
    return mount();
}

Status RamDisk::mount() {
    unmount();
    volume_ =
        EB_TRY(kind_ == Kind::fat ? storage::mount_fat(flash_) : storage::mount_littlefs(flash_));
    return {};
}

Status RamDisk::measure(Bench& bench, const Steps& steps) {
    storage::Traffic traffic;
    const auto operation = [&] {
        flash_.take_traffic();
        const Status status = steps.operation();
        traffic = flash_.take_traffic();
        return status;
    };
    Steps counted = steps;
    counted.operation = operation;
    bench.probe().note("medium", "flash in RAM");
    bench.probe().note("file_system", volume_->name());
    EB_TRY(bench.measure(counted));
    for (const auto& [name, count] : {std::pair{"reads", traffic.reads},
                                      {"read_bytes", traffic.read_bytes},
                                      {"programs", traffic.programs},
                                      {"programmed_bytes", traffic.programmed_bytes},
                                      {"erases", traffic.erases},
                                      {"erased_bytes", traffic.erases * kSectorBytes}})
        bench.add_counter(name, static_cast<double>(count) / steps.operations);
    bench.add_counter("medium_bytes", flash_.size());
    return {};
}

}  // namespace espbench::suites
