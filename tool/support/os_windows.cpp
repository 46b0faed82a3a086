// The manifest (packaging/espbench.manifest) makes UTF-8 the code page, so arguments, messages and
// the "A" functions are in UTF-8, as narrow paths are (os_paths_windows.cpp).
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <sstream>
#include <system_error>
#include <thread>

// clang-format off: the others need these first.
#include <winsock2.h>
#include <ws2tcpip.h>
// clang-format on

#include <fcntl.h>
#include <io.h>
#include <iphlpapi.h>
#include <mstcpip.h>
#include <sddl.h>

#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::os {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

using OwnedHandle = std::unique_ptr<void, decltype([](void* handle) { CloseHandle(handle); })>;
using LocalMemory = std::unique_ptr<void, decltype([](void* memory) { LocalFree(memory); })>;

std::atomic<bool> interrupt_seen = false;

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

void check(BOOL succeeded) {
    if (succeeded == FALSE) throw std::system_error(last_error());
}

OwnedHandle owned(HANDLE handle) {
    check(handle != nullptr && handle != INVALID_HANDLE_VALUE);
    return OwnedHandle(handle);
}

bool is_held_by_another(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
}

// "S-1-5-21-...", which names this user in a security descriptor.
std::string own_user() {
    HANDLE handle = nullptr;
    check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &handle));
    const OwnedHandle token(handle);
    struct {
        TOKEN_USER user;
        std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
    } answer{};
    DWORD size = 0;
    check(GetTokenInformation(token.get(), TokenUser, &answer, sizeof answer, &size));
    char* text = nullptr;
    check(ConvertSidToStringSidA(answer.user.User.Sid, &text));
    const LocalMemory owner(text);
    return text;
}

// The inverse of the C runtime's parsing, in which backslashes are special only before a quote.
std::string command_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

// With a full path, or Windows would look in the current folder first.
std::vector<std::string> resolved(std::vector<std::string> command) {
    if (fs::path(command[0]).has_parent_path()) return command;
    const auto found = find_program(command[0]);
    if (!found) throw BadInput(command[0] + " is not on PATH.");
    command[0] = found->string();
    return command;
}

// Closing it ends every process in it, which reaches the compilers that a build has started.
OwnedHandle make_job() {
    OwnedHandle job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    check(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                  sizeof limits));
    return job;
}

// The child inherits its input and output alone, and so none of the lab's sockets.
OwnedHandle start_in_job(HANDLE job, const std::vector<std::string>& command, const fs::path& log) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto open = [&](const wchar_t* name, DWORD access, DWORD disposition) {
        return owned(CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                 disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
    };
    const OwnedHandle input = open(L"NUL", GENERIC_READ, OPEN_EXISTING);
    const OwnedHandle file =
        log.empty() ? nullptr : open(log.c_str(), GENERIC_WRITE, CREATE_ALWAYS);
    HANDLE output = file ? file.get() : GetStdHandle(STD_ERROR_HANDLE);
    std::array handles{input.get(), output};

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXA startup{};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = input.get();
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = output;
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    check(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)>
        list(startup.lpAttributeList, DeleteProcThreadAttributeList);
    check(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    handles.data(), sizeof handles, nullptr, nullptr));

    PROCESS_INFORMATION started{};
    if (CreateProcessA(command[0].c_str(), command_line(command).data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                       &startup.StartupInfo, &started) == FALSE) {
        const std::error_code error = last_error();
        throw std::system_error(error, "cannot run " + command[0]);
    }
    const OwnedHandle thread(started.hThread);
    AssignProcessToJobObject(job, started.hProcess);
    ResumeThread(thread.get());
    return OwnedHandle(started.hProcess);
}

std::optional<DWORD> console_mode(DWORD stream) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode) == FALSE) return std::nullopt;
    return mode;
}

}  // namespace

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path state_folder() {
    return fs::path(environment("LOCALAPPDATA")) / "espbench";
}

fs::path cache_folder() {
    return state_folder() / "cache";
}

fs::path own_executable() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

std::optional<fs::path> find_program(const std::string& name) {
    std::istringstream folders(environment("PATH"));
    for (std::string folder; std::getline(folders, folder, ';');) {
        std::erase(folder, '"');
        if (!fs::path(folder).is_absolute() && !folder.starts_with(R"(\\)")) continue;
        std::error_code unreadable;
        const fs::path program = fs::path(folder) / (name + ".exe");
        if (fs::is_regular_file(program, unreadable)) return program;
    }
    return std::nullopt;
}

// "P" keeps the folder's permissions from being inherited.
void create_private_file(const fs::path& path) {
    SECURITY_ATTRIBUTES security{sizeof security, nullptr, FALSE};
    check(ConvertStringSecurityDescriptorToSecurityDescriptorA(
        ("D:P(A;;FA;;;" + own_user() + ")").c_str(), SDDL_REVISION_1,
        &security.lpSecurityDescriptor, nullptr));
    const LocalMemory descriptor(security.lpSecurityDescriptor);
    owned(CreateFileW(path.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL,
                      nullptr));
}

// A virus scanner or the indexer holds a new file for a moment.
void replace(const fs::path& draft, const fs::path& target) {
    const auto deadline = Clock::now() + 3s;
    while (MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == FALSE) {
        check(is_held_by_another(GetLastError()) && Clock::now() < deadline);
        std::this_thread::sleep_for(20ms);
    }
}

bool means_no_room(std::error_code error) {
    if (error.category() == std::generic_category()) return error.value() == ENOSPC;
    return error.value() == ERROR_DISK_FULL || error.value() == ERROR_HANDLE_DISK_FULL;
}

struct StandardStreams::Saved {
    UINT code_page = GetConsoleOutputCP();
    std::array<std::pair<DWORD, std::optional<DWORD>>, 2> modes{
        {{STD_OUTPUT_HANDLE, console_mode(STD_OUTPUT_HANDLE)},
         {STD_ERROR_HANDLE, console_mode(STD_ERROR_HANDLE)}}};
};

StandardStreams::StandardStreams() : saved_(std::make_unique<Saved>()) {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    for (const auto& [stream, mode] : saved_->modes) {
        if (mode) SetConsoleMode(GetStdHandle(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

StandardStreams::~StandardStreams() {
    std::fflush(nullptr);
    SetConsoleOutputCP(saved_->code_page);
    for (const auto& [stream, mode] : saved_->modes) {
        if (mode) SetConsoleMode(GetStdHandle(stream), *mode);
    }
}

bool stderr_is_terminal() {
    return (console_mode(STD_ERROR_HANDLE).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void catch_interrupts() {
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            interrupt_seen = true;
            return TRUE;
        },
        TRUE);
}

bool interrupted() {
    return interrupt_seen;
}

// The adapters of WSL and Hyper-V have no gateway, and no board reaches them, so they come last.
std::vector<LocalAddress> local_addresses() {
    std::vector<IP_ADAPTER_ADDRESSES> room;
    ULONG status = ERROR_BUFFER_OVERFLOW;
    for (ULONG size = 1U << 15U; status == ERROR_BUFFER_OVERFLOW;) {
        room.resize(size / sizeof room[0] + 1);
        status =
            GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, room.data(), &size);
    }
    if (status == ERROR_NO_DATA) return {};
    if (status != NO_ERROR)
        throw std::system_error(static_cast<int>(status), std::system_category());

    std::vector<LocalAddress> routed;
    std::vector<LocalAddress> others;
    for (const auto* adapter = room.data(); adapter != nullptr; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK)
            continue;
        for (const auto* own = adapter->FirstUnicastAddress; own != nullptr; own = own->Next) {
            const auto* address = reinterpret_cast<const sockaddr_in*>(own->Address.lpSockaddr);
            const auto netmask =
                static_cast<std::uint32_t>(~0ULL << (32 - own->OnLinkPrefixLength));
            (adapter->FirstGatewayAddress != nullptr ? routed : others)
                .push_back({ntohl(address->sin_addr.s_addr), netmask});
        }
    }
    routed.insert(routed.end(), others.begin(), others.end());
    return routed;
}

// A file that is opened without sharing is the lock.
FolderLock::FolderLock(const fs::path& folder, std::chrono::seconds patience) {
    const fs::path file = folder / ".lock";
    for (const auto deadline = Clock::now() + patience;; std::this_thread::sleep_for(20ms)) {
        handle_ = CreateFileW(file.c_str(), GENERIC_READ, 0, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_HIDDEN, nullptr);
        if (handle_ != INVALID_HANDLE_VALUE) return;
        const std::error_code error = last_error();
        if (error.value() != ERROR_SHARING_VIOLATION || interrupted() || Clock::now() > deadline)
            throw std::system_error(error, "cannot lock " + folder.string());
    }
}

FolderLock::~FolderLock() {
    CloseHandle(handle_);
}

LockFile::LockFile(fs::path path)
    : path_(std::move(path)),
      handle_(CreateFileW(path_.c_str(), GENERIC_READ, 0, nullptr, OPEN_ALWAYS,
                          FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr)) {
    if (handle_ != INVALID_HANDLE_VALUE) return;
    const std::error_code error = last_error();
    throw std::system_error(error.value() == ERROR_SHARING_VIOLATION
                                ? std::make_error_code(std::errc::device_or_resource_busy)
                                : error);
}

LockFile::~LockFile() {
    CloseHandle(handle_);
}

// Windows allows that as it is. Its SO_REUSEADDR would let two labs listen on one port.
void allow_quick_restart(Socket /*listener*/) {}

// From here on it acknowledges every segment.
void acknowledge_now(Socket socket) {
    DWORD segments = 1;
    DWORD returned = 0;
    WSAIoctl(socket, SIO_TCP_SET_ACK_FREQUENCY, &segments, sizeof segments, nullptr, 0, &returned,
             nullptr, nullptr);
}

// run() names each handle that a child gets.
void keep_from_children(Socket /*line*/) {}

// Asio opens it so, and asks for both lines low in one call. Setting its flow control through Asio
// would raise them.
void claim_serial_port(Handle /*port*/, ModemLines /*lines*/) {}

// Windows's own driver for USB sends a change of RTS only with the next call for DTR.
void reset_through_serial_port(Handle port) {
    for (const int change : {CLRDTR, SETRTS, CLRDTR})
        EscapeCommFunction(port, static_cast<DWORD>(change));
    std::this_thread::sleep_for(200ms);
    for (const int change : {CLRRTS, CLRDTR}) EscapeCommFunction(port, static_cast<DWORD>(change));
}

Refusal serial_refusal(std::error_code error) {
    return is_held_by_another(static_cast<DWORD>(error.value())) ? Refusal::busy : Refusal::other;
}

int run(const std::vector<std::string>& command, std::chrono::seconds patience,
        const fs::path& log) {
    const OwnedHandle job = make_job();
    const OwnedHandle process = start_in_job(job.get(), resolved(command), log);
    const auto deadline = Clock::now() + patience;
    while (WaitForSingleObject(process.get(), 50) == WAIT_TIMEOUT && !interrupted()) {
        if (Clock::now() > deadline) throw RunAborted(command[0] + " did not finish in time");
    }
    if (interrupted()) throw RunAborted("interrupted");
    DWORD status = 0;
    check(GetExitCodeProcess(process.get(), &status));
    return static_cast<int>(status);
}

ChildProcess::ChildProcess(const fs::path& /*program*/,
                           const std::vector<std::string>& /*arguments*/) {
    throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

ChildProcess::~ChildProcess() = default;

Daemon::Daemon(const std::vector<std::string>& command, const fs::path& /*log*/)
    : keeper_(command[0], {}) {}

Daemon::~Daemon() = default;

bool Daemon::is_running() const {
    return false;
}

struct Keyboard::Mode {
    DWORD flags;
};

// With no other flag there is no echo, no editing of lines, and Ctrl-C is a key.
Keyboard::Keyboard() {
    const auto mode = console_mode(STD_INPUT_HANDLE);
    if (!mode) return;
    saved_mode_ = std::make_unique<Mode>(Mode{*mode});
    SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), ENABLE_VIRTUAL_TERMINAL_INPUT);
}

Keyboard::~Keyboard() {
    if (saved_mode_) SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), saved_mode_->flags);
}

std::optional<std::string> Keyboard::read() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (GetNumberOfConsoleInputEvents(input, &count) == FALSE) return std::nullopt;
    if (count == 0) return "";
    std::array<INPUT_RECORD, 256> events{};
    if (ReadConsoleInputW(input, events.data(), events.size(), &count) == FALSE)
        return std::nullopt;
    std::wstring typed;
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
        const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
        if (event.EventType == KEY_EVENT && key.bKeyDown != FALSE && key.uChar.UnicodeChar != 0)
            typed += key.uChar.UnicodeChar;
    }
    std::array<char, 3 * events.size()> keys{};
    const int size = WideCharToMultiByte(CP_UTF8, 0, typed.data(), static_cast<int>(typed.size()),
                                         keys.data(), keys.size(), nullptr, nullptr);
    return std::string(keys.data(), static_cast<std::size_t>(size));
}

}  // namespace espbench::os
