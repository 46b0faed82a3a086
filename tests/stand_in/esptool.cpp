// esptool, with a C3 whose flash is the file flash.bin. Files that a test may add:
//
//   version-4      It has that version's spelling and, for a chip that only EN restarts, its error.
//   no-circuit     The board is in a download mode that was made by hand, until it is reset.
//   writes-left    The cable is pulled when that many parts have been written.
#include <iostream>

#include "stand_in.hpp"

namespace stand_in {
namespace {

bool is_so(const char* fact) {
    return fs::exists(folder() / fact);
}

std::string spelled(std::string word) {
    if (is_so("version-4")) std::replace(word.begin(), word.end(), '-', '_');
    return word;
}

std::size_t number(const std::string& word) {
    return std::stoul(word, nullptr, 0);
}

void count_write() {
    if (!is_so("writes-left")) return;
    const std::size_t left = number(content_of(folder() / "writes-left"));
    if (left == 0) throw std::runtime_error("The chip stopped responding.");
    save(folder() / "writes-left", std::to_string(left - 1));
}

// Pairs of an address and a file. Whole sectors are erased.
void write_flash(const Words& pairs, std::string flash) {
    constexpr std::size_t kSector = 4096;
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        count_write();
        const std::size_t address = number(pairs[i]);
        std::string bytes = content_of(pairs.at(i + 1));
        bytes.resize((bytes.size() + kSector - 1) / kSector * kSector, '\xff');
        if (address % kSector != 0 || address + bytes.size() > flash.size())
            throw std::runtime_error("The file will not fit.");
        save(folder() / "flash.bin", flash.replace(address, bytes.size(), bytes));
    }
}

void connect(const std::string& chip) {
    if (is_so("no-circuit") && is_so("was-reset"))
        throw std::runtime_error("Failed to connect to Espressif device: No serial data received.");
    if (chip.empty()) {
        std::cout << "Detecting chip type... Unsupported detection protocol\n"
                     "Detecting chip type... ESP32-C3\r\n";
    } else if (chip != "esp32c3") {
        throw std::runtime_error("This chip is ESP32-C3. Wrong chip argument?");
    }
}

}  // namespace

void run_esptool(const Words& words) {
    if (words.back() == "version") {
        std::cout << (is_so("version-4") ? "esptool.py v4.8.1\n4.8.1\n"
                                         : "esptool v5.1.0\n5.1.0\n");
        return;
    }
    connect(word_after(words, "--chip"));
    const Words rest(std::find(words.begin(), words.end(), "--after"), words.end());
    const std::string& after = rest.at(1);
    const std::string& command = rest.at(2);
    const std::string flash = content_of(folder() / "flash.bin");
    if (command == spelled("flash-id")) {
        std::cout << "Detected flash size: " << (flash.size() >> 20U) << "MB\n";
    } else if (command == spelled("read-flash")) {
        save(rest.at(5), flash.substr(number(rest.at(3)), number(rest.at(4))));
    } else if (command == spelled("write-flash")) {
        write_flash({rest.begin() + 3, rest.end()}, flash);
    } else {
        throw std::runtime_error("No such command: " + command);
    }
    if (after == spelled("no-reset-stub")) return;
    if (after != spelled("hard-reset")) throw std::runtime_error("No such reset: " + after);
    save(folder() / "was-reset", "");
    if (is_so("version-4") && is_so("no-circuit"))
        throw std::runtime_error("esptool.py can not exit the download mode over USB.");
}

}  // namespace stand_in
