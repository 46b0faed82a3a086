// `cmake --install build` and the .deb, as an ordinary user for whom the checkout is not there.
#include <set>

#include <gmock/gmock.h>
#include <unistd.h>

#include "shipping/board.hpp"
#include "support/markdown_links.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string output_of(const Command& command) {
    const Finished finished = run(command);
    if (finished.status != 0) throw std::runtime_error(command[0] + " failed: " + finished.err);
    return finished.out;
}

std::set<std::string> files_under(const fs::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) names.insert(entry.path().lexically_relative(folder));
    }
    return names;
}

// Made once for all the tests.
struct Machine {
    Machine() {
        for (const auto& entry : fs::directory_iterator(in_project("build"))) {
            if (entry.path().extension() == ".deb") package = entry.path();
        }
        fs::permissions(folder.path(), fs::perms::others_exec, fs::perm_options::add);
        output_of({"cmake", "--install", in_project("build"), "--prefix", installed});
        output_of({"dpkg-deb", "--extract", package, folder / "root"});
        fs::create_directories(home);
        fs::permissions(home, fs::perms::all);
    }

    TemporaryFolder folder;
    std::string package;
    std::string installed = folder / "my tools";
    std::string packaged = folder / "root/usr";
    std::string home = folder / "home";
};

class Installation : public testing::Test {
protected:
    // In a mount namespace where an empty folder covers the checkout.
    [[nodiscard]] Finished as_user(const std::string& prefix, const Command& command) const {
        const bool is_root = geteuid() == 0;
        const Command isolate = is_root ? Command{"unshare", "--mount"}
                                        : Command{"unshare", "--mount", "--map-root-user"};
        const Command hide{"sh", "-c", R"(mount -t tmpfs none "$0" && exec "$@")", in_project("")};
        const Command demote =
            is_root ? Command{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
                    : Command{"unshare", "--map-user=65534", "--map-group=65534"};
        const Command log_in{"env",
                             "--chdir=" + machine.home,
                             "--unset=XDG_STATE_HOME",
                             "--unset=XDG_CACHE_HOME",
                             "--unset=CCACHE_DIR",
                             "HOME=" + machine.home,
                             "PATH=" + prefix + "/bin:/usr/bin:/bin"};
        return Process(isolate + hide + demote + log_in + command).finish(1200s);
    }

    [[nodiscard]] Measured measure_as_user(const std::string& prefix,
                                           const Command& arguments) const {
        const Finished tool = as_user(prefix, Command{"espbench", "run", "--quick"} + arguments);
        if (tool.status != 0) throw std::runtime_error(tool.out + tool.err);
        return {tool, results::load(machine.home + "/.local/state/espbench/last-run.json")};
    }

    static const Machine& the_machine() {
        static const Machine made;
        return made;
    }

    const Machine& machine = the_machine();
    std::string share = machine.installed + "/share/espbench";
};

TEST_F(Installation, TheUserSeesNoCheckoutAndCannotChangeTheInstallation) {
    EXPECT_EQ(as_user(machine.installed, {"id", "-u"}).out, "65534\n");
    EXPECT_EQ(as_user(machine.installed, {"ls", "-A", in_project("")}).out, "");
    if (geteuid() != 0) return;  // The user is then the tester, under another number.
    EXPECT_EQ(as_user(machine.installed, {"test", "-w", share}).status, 1);
}

TEST_F(Installation, EverySectionRunsFromThePackageWithServersThatItFetchesOnce) {
    const Measured all = measure_as_user(machine.packaged, {"--html", "report.html"});
    for (const char* id : {"crypto.hash.sha256/1024", "tls.handshake.tls13.p256.full",
                           "eap.tls13.peap-mschapv2", "mqtt.publish.qos1/256"})
        EXPECT_EQ(all.row(id).status, Outcome::ok) << id << all.err;
    EXPECT_THAT(slurp(machine.home + "/report.html"), HasSubstr("Chart.js"));

    const Measured again = measure_as_user(machine.installed, {"eap.tls13.peap-mschapv2"});
    EXPECT_EQ(again.row("eap.tls13.peap-mschapv2").status, Outcome::ok);
    EXPECT_THAT(again.err, Not(HasSubstr("set-up")));
}

TEST_F(Installation, AChipIsEstimatedWithNoOtherProgram) {
    for (const char* profile : {"stock", "tuned"}) {
        const Finished tool =
            as_user(machine.packaged,
                    {"env", "PATH=/nowhere", machine.packaged + "/bin/espbench", "run", "--chip",
                     "esp32,esp32c3", "--profile", profile, "tls.handshake.tls13.rsa2048.full"});
        EXPECT_EQ(tool.status, 0) << tool.err;
        const auto file =
            results::load(machine.home + "/.local/state/espbench/last-chips/esp32c3.json");
        EXPECT_EQ(file.run.profile, profile);
        EXPECT_GT(file.rows.at(0).median, 0.0);
    }
}

TEST_F(Installation, AnRv32ImageIsBuiltInTheCacheAndAfreshForOtherSources) {
    const Command arguments{"crypto.hash.sha256/1024", "--target", "rv32"};
    const Measured measured = measure_as_user(machine.installed, arguments);
    EXPECT_EQ(measured.row("crypto.hash.sha256/1024").unit, Unit::instructions);
    EXPECT_THAT(measured.err, HasSubstr("image in " + machine.home + "/.cache/espbench/rv32-"));

    // Here, because it takes most of its parts from that build.
    const Measured own = measure_as_user(
        machine.installed, {"--program", share + "/examples/modbus", "--chip", "esp32c3"});
    EXPECT_EQ(own.row("modbus.read/246").status, Outcome::ok);

    // As after an upgrade, whose files are older than the objects.
    const std::string source = share + "/CMakeLists.txt";
    const std::string aside = machine.folder / "CMakeLists.txt";
    fs::rename(source, aside);
    std::ofstream(source) << "message(FATAL_ERROR upgraded)\n";
    fs::last_write_time(source, fs::last_write_time(aside) - 24h);
    const Finished upgraded = as_user(machine.installed, Command{"espbench", "run"} + arguments);
    fs::rename(aside, source);
    EXPECT_THAT(upgraded.err, HasSubstr("does not build"));
}

TEST_F(Installation, FlashBuildsTheInstalledSources) {
    const TcpBoard board;
    const fs::path sdk = machine.home + "/sdk";
    const StandInSdk stand_in(sdk, board.build());
    fs::permissions(sdk, fs::perms::all);
    fs::permissions(sdk / "flash.bin", fs::perms::all);
    const Finished tool =
        as_user(machine.packaged,
                stand_in.environment() + Command{"espbench", "flash", "--port", board.port()});
    EXPECT_EQ(tool.status, 0) << tool.err;
    EXPECT_THAT(slurp(sdk / "calls"),
                HasSubstr("-C\n" + machine.packaged + "/share/espbench/firmware\n"));
    EXPECT_THAT(firmware_sources_missing_from(machine.packaged + "/share/espbench"), IsEmpty());
}

// Only as far as the plan, since it compiles the same files as the rv32 image does.
TEST_F(Installation, AUsersProjectFindsTheCMakePackage) {
    const Finished built = as_user(machine.installed, {"sh", "-ec", R"(
        cp -r "$0/examples/modbus" by-hand
        cmake -G Ninja -S by-hand -B by-hand/build
        ninja -C by-hand/build -t commands modbus)",
                                                       share});
    EXPECT_EQ(built.status, 0) << built.out << built.err;
    EXPECT_THAT(built.out, HasSubstr("third-party/mbedtls/library/ssl_tls.c"));
}

TEST_F(Installation, ThePackageHasTheSameFilesWithTheirNoticesAndNoWolfSsl) {
    std::set<std::string> packaged = files_under(machine.packaged);
    EXPECT_EQ(packaged.erase("share/zsh/vendor-completions/_espbench"), 1U);
    packaged.insert("share/zsh/site-functions/_espbench");
    EXPECT_EQ(packaged, files_under(machine.installed));
    for (const char* notice : {"copyright", "licenses/libcli11-dev", "licenses/libjs-chart.js",
                               "licenses/mbedtls", "licenses/nlohmann-json3-dev"})
        EXPECT_TRUE(packaged.contains(std::string("share/doc/espbench/") + notice)) << notice;
    EXPECT_THAT(packaged, Not(testing::Contains(HasSubstr("third-party/wolfssl"))));

    const Finished with_wolfssl =
        run({"cpack", "--config", built("../CPackConfig.cmake"), "-B", machine.folder / "refused"});
    EXPECT_NE(with_wolfssl.status, 0);
    EXPECT_THAT(with_wolfssl.err, HasSubstr("GPL"));
}

TEST_F(Installation, EveryLinkOfTheManualLeadsSomewhere) {
    const std::string for_windows = machine.folder / "windows";
    output_of({"cmake", "--install", in_project("build-windows"), "--prefix", for_windows});
    for (const fs::path manual : {machine.installed + "/share/doc/espbench", for_windows}) {
        int pages = 0;
        for (const std::string& name : files_under(manual)) {
            if (!name.ends_with(".md")) continue;
            EXPECT_THAT(dead_links_in(manual / name), IsEmpty()) << manual / name;
            ++pages;
        }
        EXPECT_GT(pages, 15) << manual;
    }
}

TEST_F(Installation, NoProgramHoldsThePathOfTheCheckout) {
    std::vector<fs::path> programs{in_project("build-windows/bin/espbench.exe")};
    for (const std::string& prefix : {machine.installed, machine.packaged})
        programs.insert(programs.end(), fs::directory_iterator(prefix + "/bin"), {});
    ASSERT_GE(programs.size(), 7U);
    const std::string checkout = fs::path(in_project("")).parent_path();
    for (const fs::path& program : programs) {
        const std::string bytes = slurp(program);
        ASSERT_NE(bytes.find("device/core/"), std::string::npos) << program << " has no assertion";
        const std::size_t found = bytes.find(checkout + '/');
        EXPECT_EQ(found, std::string::npos) << program << ": " << &bytes[found];
        EXPECT_EQ(bytes.find(checkout + '\0'), std::string::npos) << program;
    }
}

// Every Debian package with a service depends on init-system-helpers.
TEST_F(Installation, OnAnEmptySystemThePackageBringsItsLibrariesAndNoService) {
    const std::string status = machine.folder / "status";
    std::ofstream(status) << "";
    EXPECT_THAT(
        output_of({"apt-get", "install", "--simulate", "--install-recommends", "-o",
                   "Dir::State::status=" + status, "-o", "Dir::Cache::pkgcache=", machine.package}),
        AllOf(HasSubstr("Inst libssl3 "), HasSubstr("Inst libserialport0 "),
              HasSubstr("Inst libtalloc2 "), Not(HasSubstr("Inst init-system-helpers "))));
    EXPECT_THAT(output_of({"dpkg-deb", "--info", machine.package}), Not(HasSubstr("postinst")));
}

TEST_F(Installation, TheManualPageIsSoundRoff) {
    const Finished page = run({"sh", "-c", R"(gzip -dc "$0" | groff -man -ww -Tascii -P-cbou)",
                               machine.packaged + "/share/man/man1/espbench.1.gz"});
    EXPECT_EQ(page.err, "");
    EXPECT_THAT(page.out, AllOf(HasSubstr("espbench compare OLD [NEW] [OPTION...]"),
                                HasSubstr("--target host|rv32"), HasSubstr("(default: 115200)")));
}

// Each types a line and Tab into the real shell, on a terminal of zsh's making.
TEST_F(Installation, EachShellCompletesWithItsInstalledScript) {
    constexpr const char* kTypist = R"(
        zmodload zsh/zpty
        zpty shell "TERM=dumb $1"
        zpty -w shell "$2; espbench() { [[ \$1 == --complete ]] && command espbench \"\$@\" ||
                                        echo \"<\$*>\"; }"
        shift 2
        for line; do
            zpty -w shell "espbench $line"$'\t'
            zpty -r shell answer $'*<[a-z]*>\r\n' && print -r -- "${answer##*<}"
        done)";
    const std::string shared = machine.packaged + "/share/";
    const Command lines{"swe", "run --target r", "run --profile=tu", "report my-res"};
    std::ofstream(machine.home + "/my-results.json") << "";
    for (const Command& shell : std::initializer_list<Command>{
             {"bash --norc", ". " + shared + "bash-completion/completions/espbench"},
             {"zsh -f", "fpath+=" + shared + "zsh/vendor-completions; " +
                            "autoload compinit; compinit -uD"}}) {
        EXPECT_THAT(as_user(machine.packaged,
                            Command{"timeout", "60", "zsh", "-fc", kTypist, "-"} + shell + lines)
                        .out,
                    AllOf(HasSubstr("sweep>"), HasSubstr("run --target rv32>"),
                          HasSubstr("run --profile=tuned>"), HasSubstr("report my-results.json>")))
            << shell[0];
    }
    EXPECT_THAT(
        as_user(machine.packaged, Command{"fish", "-c",
                                          "source $argv[1]; for line in $argv[2..]; "
                                          "complete -C \"espbench $line\"; end",
                                          shared + "fish/vendor_completions.d/espbench.fish"} +
                                      lines)
            .out,
        AllOf(HasSubstr("sweep\tFlash"), HasSubstr("rv32"), HasSubstr("--profile=tuned"),
              HasSubstr("my-results.json")));
}

}  // namespace
}  // namespace espbench::test
