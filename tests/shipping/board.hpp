// What the tests of both the installation and espbench.exe need.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include <fmt/core.h>

#include "link/device.hpp"
#include "support/servers.hpp"
#include "support/stand_in_sdk.hpp"

namespace espbench::test {

// The Linux port behind tcp://, as a board on a serial server.
class TcpBoard {
public:
    TcpBoard() {
        server_.start({"socat",
                       fmt::format("TCP-LISTEN:{},bind=127.0.0.1,fork,nodelay", server_.port()),
                       "EXEC:" + in_project("build/bin/espbench-device")});
    }

    [[nodiscard]] std::string port() const { return "tcp://" + server_.address(); }

    [[nodiscard]] std::string build() const {
        return link::Device(link::open_port(port(), 0)).description().build;
    }

private:
    Server server_;
};

// The files of the firmware's sources that `copy` lacks, or has with other content.
inline std::vector<std::string> firmware_sources_missing_from(const std::filesystem::path& copy) {
    namespace fs = std::filesystem;
    std::vector<std::string> names{"firmware/CMakeLists.txt", "firmware/partitions.csv",
                                   "firmware/sdkconfig.defaults", "firmware/sdkconfig.tuned"};
    for (const char* folder : {"cmake", "device", "firmware/components", "firmware/main"}) {
        for (const auto& entry : fs::recursive_directory_iterator(in_project(folder))) {
            if (entry.is_regular_file())
                names.push_back(entry.path().lexically_relative(in_project("")));
        }
    }
    std::erase_if(names, [&](const std::string& name) {
        return slurp(copy / name) == slurp(in_project(name));
    });
    return names;
}

}  // namespace espbench::test
