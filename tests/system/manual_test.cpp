// Every link in the Markdown files, and every page that a source or a message names, leads
// somewhere.
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

std::vector<std::string_view> lines_outside_code(std::string_view markdown) {
    std::vector<std::string_view> lines;
    bool is_code = false;
    while (!markdown.empty()) {
        const std::string_view line = trim(take_until(markdown, '\n'));
        if (line.starts_with("```")) {
            is_code = !is_code;
        } else if (!is_code) {
            lines.push_back(line);
        }
    }
    return lines;
}

// As GitHub makes it: "## The lab's 802.1X" is "the-labs-8021x".
std::string anchor_of_heading(std::string_view heading) {
    take_until(heading, ' ');
    std::string anchor;
    for (const char letter : heading) {
        const int lower = std::tolower(static_cast<unsigned char>(letter));
        if (letter == ' ') anchor += '-';
        if (std::isalnum(lower) != 0 || letter == '-' || letter == '_')
            anchor += static_cast<char>(lower);
    }
    return anchor;
}

bool has_anchor(const std::filesystem::path& page, std::string_view anchor) {
    const std::string markdown = slurp(page);
    return std::ranges::any_of(lines_outside_code(markdown), [&](std::string_view line) {
        return line.starts_with('#') && anchor_of_heading(line) == anchor;
    });
}

// `link` is PATH, PATH#ANCHOR or #ANCHOR, as it would stand in the page `from`.
bool leads_somewhere(const std::filesystem::path& from, std::string_view link) {
    const std::string_view path = take_until(link, '#');
    const std::filesystem::path target = path.empty() ? from : from.parent_path() / path;
    return std::filesystem::exists(target) && (link.empty() || has_anchor(target, link));
}

std::vector<std::string> dead_links_in(const std::filesystem::path& page) {
    std::vector<std::string> dead;
    const std::string markdown = slurp(page);
    for (std::string_view line : lines_outside_code(markdown)) {
        while (line.find("](") != std::string_view::npos) {
            line.remove_prefix(line.find("](") + 2);
            const std::string_view link = take_until(line, ')');
            if (link.find("://") == std::string_view::npos && !leads_somewhere(page, link))
                dead.emplace_back(link);
        }
    }
    return dead;
}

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
