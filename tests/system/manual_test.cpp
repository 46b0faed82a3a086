// Every link in the Markdown files, and every page that a source or a message names, leads
// somewhere.
#include <cctype>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "support/expect.hpp"
#include "support/markdown_links.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

// Sources name a page by its path from the project's top. A web address is no such path, since
// what follows its colon starts with a slash.
std::vector<std::string> dead_pages_named_in(std::string_view source) {
    const auto is_in_path = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("/.#-_").find(letter) != std::string_view::npos;
    };
    std::vector<std::string> dead;
    for (std::size_t at = 0; (at = source.find(".md", at)) != std::string_view::npos;) {
        std::size_t start = at;
        while (start > 0 && is_in_path(source[start - 1])) --start;
        while (at < source.size() && is_in_path(source[at])) ++at;
        std::string_view name = source.substr(start, at - start);
        if (name.ends_with('.')) name.remove_suffix(1);
        const bool is_a_page =
            name.starts_with("docs/") || (!name.starts_with('/') && name.ends_with("/README.md"));
        if (is_a_page && !leads_somewhere(in_project("README.md"), name)) dead.emplace_back(name);
    }
    return dead;
}

// Without what builds and downloads have left in the checkout.
std::vector<std::filesystem::path> authored_files() {
    std::vector<std::filesystem::path> files;
    std::filesystem::recursive_directory_iterator walk(in_project("."));
    for (; walk != std::filesystem::end(walk); ++walk) {
        const std::string name = walk->path().filename();
        if (name.starts_with("build") || name == ".git" || name == ".deps" || name == ".cache")
            walk.disable_recursion_pending();
        if (walk->is_regular_file()) files.push_back(walk->path());
    }
    return files;
}

TEST(Manual, EveryLinkLeadsSomewhere) {
    int pages = 0;
    for (const std::filesystem::path& file : authored_files()) {
        if (file.extension() != ".md") continue;
        EXPECT_THAT(dead_links_in(file), ElementsAre()) << file;
        ++pages;
    }
    EXPECT_GT(pages, 15);
}

TEST(Manual, EveryPageThatASourceNamesExists) {
    int sources = 0;
    for (const std::filesystem::path& file : authored_files()) {
        if (file.extension() == ".md") continue;
        EXPECT_THAT(dead_pages_named_in(slurp(file)), ElementsAre()) << file;
        ++sources;
    }
    EXPECT_GT(sources, 300);
}

TEST(Manual, ADeadLinkIsFound) {
    const TemporaryFolder folder;
    std::ofstream(folder / "other.md") << "## The lab's 802.1X\n```\n# Comment\n```\n";
    std::ofstream(folder / "page.md")
        << "# Top\n[a](other.md#the-labs-8021x) [b](gone.md) [c](#top) [d](#bottom)\n"
           "[e](other.md#comment) [f](https://example.org/gone.md)\n"
           "```\n[&](Bench& bench) {}\n```\n";
    EXPECT_THAT(dead_links_in(folder / "page.md"),
                ElementsAre("gone.md", "#bottom", "other.md#comment"));
}

TEST(Manual, AMissingPageIsFound) {
    // The names are put together here, so that this file names no missing page.
    const std::string docs = "docs/";
    const std::string gone = "gone";
    for (const std::string& name :
         {docs + "gone.md", docs + "method.md#gone", gone + "/README.md"}) {
        EXPECT_THAT(dead_pages_named_in("// See docs/method.md, or " + name + "."),
                    ElementsAre(name));
    }
    EXPECT_THAT(dead_pages_named_in("https://example.org/docs/gone.md crypto.hash.md5"),
                ElementsAre());
}

}  // namespace
}  // namespace espbench::test
