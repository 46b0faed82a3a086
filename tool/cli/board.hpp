// A board that `flash` and `sweep` put firmware on.
#pragma once

#include <memory>
#include <string>

#include "cli/flash.hpp"
#include "firmware/esptool.hpp"
#include "link/device.hpp"

namespace espbench::cli {

class Board {
public:
    explicit Board(const BoardOptions& options);

    [[nodiscard]] std::string chip() const;

    // Returns once that very firmware answers, and otherwise throws RunAborted.
    [[nodiscard]] std::unique_ptr<link::Device> install(const firmware::Image& image) const;

private:
    BoardOptions options_;
    firmware::Esptool esptool_;
};

}  // namespace espbench::cli
