// The console on every line that the build has. Output goes to all of them until one is typed at,
// and from then on to the one that was typed at last.
#include <algorithm>
#include <array>

#include <driver/uart.h>
#include <driver/uart_vfs.h>
#include <fcntl.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <sdkconfig.h>
#include <unistd.h>
#if CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED
#include <driver/usb_serial_jtag.h>
#include <driver/usb_serial_jtag_vfs.h>
#endif

#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

// Room for a line at the limit, and for the next.
constexpr int kReceiveBufferSize = 1024;
constexpr TickType_t kWriteTimeout = pdMS_TO_TICKS(500);

// read() returns the number of bytes, or less than 1 for none.
struct Line {
    void (*open)();
    int (*read)(MutableBytes buffer, TickType_t wait);
    void (*write)(std::string_view text, TickType_t wait);
    void (*flush)();
};

#if CONFIG_ESP_CONSOLE_UART
constexpr auto kUartNumber = static_cast<uart_port_t>(CONFIG_ESP_CONSOLE_UART_NUM);
constexpr Line kUart{
    .open =
        [] {
            ESP_ERROR_CHECK(uart_driver_install(kUartNumber, kReceiveBufferSize, 0, 0, nullptr, 0));
            uart_vfs_dev_use_driver(kUartNumber);  // Log messages take the same way.
        },
    // The driver waits until it has all that was asked for, so a waiting call asks for one byte.
    .read =
        [](MutableBytes buffer, TickType_t wait) {
            return uart_read_bytes(kUartNumber, buffer.data(), wait == 0 ? buffer.size() : 1, wait);
        },
    .write = [](std::string_view text,
                TickType_t /*wait*/) { uart_write_bytes(kUartNumber, text.data(), text.size()); },
    .flush = [] { uart_wait_tx_done(kUartNumber, kWriteTimeout); },
};
#endif

#if CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED
constexpr std::size_t kUsbPacketSize = 64;
constexpr Line kUsbSerialJtag{
    .open =
        [] {
            usb_serial_jtag_driver_config_t config{};
            config.tx_buffer_size = 4 * kUsbPacketSize;
            config.rx_buffer_size = kReceiveBufferSize;
            ESP_ERROR_CHECK(usb_serial_jtag_driver_install(&config));
            usb_serial_jtag_vfs_use_driver();
        },
    .read =
        [](MutableBytes buffer, TickType_t wait) {
            return usb_serial_jtag_read_bytes(buffer.data(), buffer.size(), wait);
        },
    // The driver takes a piece whole or not at all. A host that has stopped reading is waited for
    // once.
    .write =
        [](std::string_view text, TickType_t wait) {
            static bool is_stalled = false;
            for (std::size_t at = 0; at < text.size(); at += kUsbPacketSize) {
                const std::string_view piece = text.substr(at, kUsbPacketSize);
                is_stalled = usb_serial_jtag_write_bytes(piece.data(), piece.size(),
                                                         is_stalled ? 0 : wait) == 0;
            }
        },
    .flush = [] { usb_serial_jtag_wait_tx_done(kWriteTimeout); },
};
#endif

#if CONFIG_ESP_CONSOLE_USB_CDC
// The ESP32-S2's native USB, whose only public interface is standard input and output.
constexpr Line kUsbCdc{
    .open = [] { fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK); },
    .read =
        [](MutableBytes buffer, TickType_t wait) {
            const auto count = static_cast<int>(::read(STDIN_FILENO, buffer.data(), buffer.size()));
            if (count < 1 && wait != 0) vTaskDelay(wait);
            return count;
        },
    .write = [](std::string_view text,
                TickType_t /*wait*/) { ::write(STDOUT_FILENO, text.data(), text.size()); },
    .flush = [] { fsync(STDOUT_FILENO); },
};
#endif

constexpr std::array kLines{
#if CONFIG_ESP_CONSOLE_UART
    kUart,
#endif
#if CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED
    kUsbSerialJtag,
#endif
#if CONFIG_ESP_CONSOLE_USB_CDC
    kUsbCdc,
#endif
};

const Line* active = nullptr;

void write_raw(std::string_view text) {
    if (text.empty()) return;
    if (active != nullptr) return active->write(text, kWriteTimeout);
    for (const Line& line : kLines) line.write(text, 0);
}

}  // namespace

void open_console() {
    for (const Line& line : kLines) line.open();
}

std::optional<std::size_t> console_read(MutableBytes buffer, std::uint32_t timeout_ms) {
    const auto read_from = [&](const Line& line, TickType_t wait) {
        const int count = std::max(line.read(buffer, wait), 0);
        if (count > 0) active = &line;
        return static_cast<std::size_t>(count);
    };
    for (const Line& line : kLines) {
        if (const std::size_t count = read_from(line, 0)) return count;
    }
    // Only one line can be waited for, so the wait is short and the caller comes again.
    constexpr std::uint32_t kLongestWaitMs = 50;
    return read_from(active != nullptr ? *active : kLines.front(),
                     pdMS_TO_TICKS(std::min(timeout_ms, kLongestWaitMs)));
}

void console_write(std::string_view text) {
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        write_raw(text.substr(0, end));
        write_raw("\r\n");
    }
    write_raw(text);
}

void console_flush() {
    if (active != nullptr) active->flush();
}

}  // namespace espbench::port
