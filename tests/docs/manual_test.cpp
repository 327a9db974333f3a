// The manual cannot drift from the product: its code is compiled, and its links lead somewhere.

#include <algorithm>
#include <cctype>
#include <filesystem>
#include "platform/files.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(manual_test)

namespace {

namespace fs = std::filesystem;

const fs::path root = PINWHEEL_SOURCE_DIR;

struct Block {
    std::string place;  // "docs/bus.md:5"
    std::string language;
    std::vector<std::string> parts{""};  // Without white space, and cut at each line that is "// ..." or "# ...".
};

struct Link {
    std::string place;
    fs::path file;
    std::string anchor;
};

struct Page {
    std::vector<Block> blocks;
    std::vector<Link> links;
    std::vector<std::string> anchors;
};

std::string squeezed(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
    return text;
}

/// What GitHub makes of a heading.
std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == ' ') {
            anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        }
    }
    return anchor;
}

void add_links(Page& page, const fs::path& path, const std::string& place, const std::string& line) {
    for (const std::string opening : {"](", "src=\""}) {
        for (std::size_t at = line.find(opening); at != std::string::npos; at = line.find(opening, at + 1)) {
            const std::size_t start = at + opening.size();
            const std::string target = line.substr(start, line.find_first_of(")\"", start) - start);
            const std::size_t mark = std::min(target.find('#'), target.size());
            const bool in_code = std::ranges::count(line.substr(0, at), '`') % 2 == 1;
            if (!in_code && !target.starts_with("http")) {
                page.links.push_back({place, mark == 0 ? path : path.parent_path() / target.substr(0, mark),
                                      target.substr(std::min(mark + 1, target.size()))});
            }
        }
    }
}

Page read_page(const fs::path& path) {
    Page page;
    bool fenced = false;
    int number = 0;
    for (const std::string& line : pw::read_lines(path.string(), 1 << 20)) {
        const std::string place = path.lexically_relative(root).string() + ":" + std::to_string(++number);
        const std::string code = squeezed(line);
        if (code.starts_with("```")) {
            fenced = !fenced;
            if (fenced) {
                page.blocks.push_back({place, code.substr(3)});
            }
        } else if (fenced && (code == "//..." || code == "#...")) {
            page.blocks.back().parts.emplace_back();
        } else if (fenced) {
            page.blocks.back().parts.back() += code;
        } else if (line.starts_with('#')) {
            page.anchors.push_back(anchor_of(line));
        } else {
            add_links(page, path, place, line);
        }
    }
    return page;
}

Page whole_manual() {
    Page all;
    for (const fs::path& directory : {root, root / "docs"}) {
        for (const fs::path& path : fs::directory_iterator{directory}) {
            if (path.extension() == ".md") {
                const Page page = read_page(path);
                all.blocks.insert(all.blocks.end(), page.blocks.begin(), page.blocks.end());
                all.links.insert(all.links.end(), page.links.begin(), page.links.end());
            }
        }
    }
    return all;
}

bool stands_in(const Block& block, const std::string& source) {
    std::size_t at = 0;
    for (const std::string& part : block.parts) {
        at = source.find(part, at);
        if (at == std::string::npos) {
            return false;
        }
        at += part.size();
    }
    return true;
}

void check_blocks(const std::string& language, std::initializer_list<std::string_view> endings) {
    std::vector<std::string> sources;
    for (const char* directory : {"examples", "tests"}) {
        for (const fs::path& path : fs::recursive_directory_iterator{root / directory}) {
            if (std::ranges::any_of(endings, [&](auto ending) { return path.string().ends_with(ending); })) {
                sources.push_back(squeezed(pw::read_file(path.string())));
            }
        }
    }
    int checked = 0;
    for (const Block& block : whole_manual().blocks) {
        if (block.language == language) {
            ++checked;
            BOOST_TEST(std::ranges::any_of(sources, [&](const std::string& text) { return stands_in(block, text); }),
                       block.place << ": this block is in no file under examples/ or tests/; put it in tests/docs/");
        }
    }
    BOOST_TEST(checked > 0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_cpp_block_stands_in_a_compiled_file) {
    check_blocks("cpp", {".cpp", ".hpp"});
}

BOOST_AUTO_TEST_CASE(every_cmake_block_stands_in_a_project_that_is_built) {
    check_blocks("cmake", {"CMakeLists.txt", ".cmake"});
}

BOOST_AUTO_TEST_CASE(every_link_leads_to_a_file_and_a_heading_that_exist) {
    const std::vector<Link> links = whole_manual().links;
    BOOST_TEST(!links.empty());
    for (const Link& link : links) {
        const bool found = fs::exists(link.file) &&
                           (link.anchor.empty() || std::ranges::count(read_page(link.file).anchors, link.anchor) > 0);
        BOOST_TEST(found, link.place << ": there is no " << link.file.filename().string() << "#" << link.anchor);
    }
}

BOOST_AUTO_TEST_SUITE_END()
