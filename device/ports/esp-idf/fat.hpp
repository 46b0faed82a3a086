#pragma once

#include "ports/posix/files.hpp"
#include "storage/file_systems.hpp"

namespace espbench::port {

// ESP-IDF's FatFs behind its VFS, as an application has it. One at a time.
class FatFolder : public PosixFolder {
public:
    static constexpr const char* kRoot = "/espbench";

    ~FatFolder() override { unmount(); }

    [[nodiscard]] const char* name() const override { return "ESP-IDF's FatFs"; }
    [[nodiscard]] const char* cache() const override { return storage::kFatCache; }

protected:
    // `attach` registers a driver for the drive that it is given.
    Status mount(FunctionRef<void(std::uint8_t)> attach);
    void unmount();

private:
    static constexpr std::uint8_t kNoDrive = 0xff;

    const char* empty_cache(int /*descriptor*/, storage::Access /*access*/,
                            std::uint32_t /*block*/) override {
        return cache();
    }

    std::uint8_t drive_ = kNoDrive;
};

}  // namespace espbench::port
