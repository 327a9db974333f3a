// The architecture, as rules about which module may include, and link to, which.

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(dependencies_test)

namespace {

namespace fs = std::filesystem;

const fs::path root = PINWHEEL_SOURCE_DIR;

struct Module {
    std::set<std::string> dependencies;  // Direct and indirect.
    std::vector<std::string> object_files;
};

std::vector<std::string> split_text(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream{text};
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

/// The modules as lib/CMakeLists.txt declares them.
const std::map<std::string, Module>& get_modules() {
    static const auto modules = [] {
        std::map<std::string, Module> result;
        for (const std::string& line : split_text(pw::read_file(PINWHEEL_MODULE_TABLE), '\n')) {
            const std::vector<std::string> columns = split_text(line, '\t');
            result[columns.at(0)].dependencies.insert_range(split_text(columns.at(1), ';'));
            result[columns.at(0)].object_files = split_text(columns.at(2), ';');
        }
        return result;
    }();
    return modules;
}

bool may_use(std::string user, std::string used) {
    // Each umbrella header counts as part of the last module that it gathers.
    for (std::string* name : {&user, &used}) {
        *name = *name == "pinwheel.hpp" ? "app" : *name == "rules.hpp" ? "model" : *name;
    }
    return user == used || get_modules().at(user).dependencies.contains(used);
}

struct Include {
    fs::path file;  // Relative to the directory that was searched.
    std::string target;
    bool is_pinwheel = false;  // It is written as <pinwheel/...>.
    bool is_quoted = false;

    [[nodiscard]] std::string get_source_module() const { return file.begin()->string(); }
    [[nodiscard]] std::string get_target_module() const { return fs::path{target}.begin()->string(); }
    [[nodiscard]] bool is_external() const { return !is_pinwheel && !is_quoted; }
    [[nodiscard]] std::string describe() const { return file.string() + " includes " + target; }
};

std::vector<Include> find_includes(const std::string& directory) {
    std::vector<Include> includes;
    for (const fs::path& path : fs::recursive_directory_iterator{root / directory}) {
        if (path.extension() != ".cpp" && path.extension() != ".hpp") {
            continue;
        }
        for (const std::string& line : split_text(pw::read_file(path.string()), '\n')) {
            if (line.starts_with("#include ")) {
                const bool is_pinwheel = line.starts_with("#include <pinwheel/");
                const std::size_t start = is_pinwheel ? 19 : 10;
                includes.push_back({path.lexically_relative(root / directory),
                                    line.substr(start, line.find_first_of(">\"", start) - start), is_pinwheel,
                                    line[9] == '"'});
            }
        }
    }
    BOOST_REQUIRE(includes.size() > 10);
    return includes;
}

/// The symbols of a module's object files that have one of the given nm types.
std::vector<std::string> find_symbols(const Module& module, std::string_view types) {
    std::vector<std::string> command{PINWHEEL_NM, "--portability", "--extern-only"};
    command.append_range(module.object_files);
    const ProcessResult result = run_program(command);
    BOOST_REQUIRE_MESSAGE(result.status == 0, result.err);
    std::vector<std::string> symbols;
    for (const std::string& line : split_text(result.out, '\n')) {
        if (const std::size_t end = line.find(' ');
            end != std::string::npos && !line.ends_with(':') && types.contains(line.at(end + 1))) {
            symbols.push_back(line.substr(0, end));
        }
    }
    return symbols;
}

}  // namespace

BOOST_AUTO_TEST_CASE(model_views_and_controllers_cannot_reach_each_other_even_through_sfml) {
    for (const std::string user : {"model", "views", "controllers"}) {
        for (const std::string used : {"model", "views", "controllers", "sfml", "app"}) {
            BOOST_TEST(may_use(user, used) == (user == used), user << " and " << used);
        }
    }
    BOOST_TEST(!may_use("sfml", "model"));
    BOOST_TEST(!may_use("sfml", "controllers"));
    BOOST_TEST(!may_use("network", "state"));
}

BOOST_AUTO_TEST_CASE(module_includes_only_its_declared_dependencies) {
    for (const char* directory : {"include/pinwheel", "lib"}) {
        for (const Include& include : find_includes(directory)) {
            BOOST_TEST((include.is_external() || may_use(include.get_source_module(), include.get_target_module())),
                       include.describe());
        }
    }
}

BOOST_AUTO_TEST_CASE(module_links_only_to_its_declared_dependencies) {
    std::map<std::string, std::string> defining_modules;
    for (const auto& [name, module] : get_modules()) {
        for (const std::string& symbol : find_symbols(module, "TDBR")) {
            defining_modules[symbol] = name;
        }
    }
    int reference_count = 0;
    for (const auto& [name, module] : get_modules()) {
        for (const std::string& symbol : find_symbols(module, "U")) {
            if (const auto definition = defining_modules.find(symbol); definition != defining_modules.end()) {
                ++reference_count;
                BOOST_TEST(may_use(name, definition->second),
                           name << " uses " << symbol << ", which is defined in " << definition->second);
            }
        }
    }
    BOOST_TEST(reference_count > 100);
}

BOOST_AUTO_TEST_CASE(pinwheel_hpp_reaches_every_public_header) {
    const std::vector<Include> includes = find_includes("include/pinwheel");
    std::set<fs::path> reached{"pinwheel.hpp"};
    for (std::size_t previous_count = 0; previous_count != reached.size();) {
        previous_count = reached.size();
        for (const Include& include : includes) {
            if (reached.contains(include.file)) {
                reached.insert(include.target);
            }
        }
    }
    const fs::path directory = root / "include/pinwheel";
    for (const fs::path& path : fs::recursive_directory_iterator{directory}) {
        BOOST_TEST((fs::is_directory(path) || reached.contains(path.lexically_relative(directory))), path);
    }
}

BOOST_AUTO_TEST_CASE(sfml_signals2_and_posix_each_stay_in_their_directory) {
    const std::map<std::string, std::string> directories{
        {"SFML/", "sfml/"},           {"boost/signals2", "bus/"},      {"sys/", "platform/posix/"},
        {"arpa/", "platform/posix/"}, {"unistd.h", "platform/posix/"}, {"fcntl.h", "platform/posix/"},
        {"net", "platform/posix/"},   {"poll.h", "platform/posix/"},   {"ifaddrs.h", "platform/posix/"}};
    for (const Include& include : find_includes("lib")) {
        for (const auto& [prefix, directory] : directories) {
            if (include.is_external() && include.target.starts_with(prefix)) {
                BOOST_TEST(include.file.string().starts_with(directory), include.describe());
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(public_headers_include_no_library_but_boost_preprocessor_and_no_heavy_standard_header) {
    const std::set<std::string> heavy_headers{"chrono", "filesystem", "format", "iostream", "print", "ranges", "regex"};
    for (const Include& include : find_includes("include/pinwheel")) {
        const bool is_allowed = include.target.contains('.') ? include.target.starts_with("boost/preprocessor/")
                                                             : !heavy_headers.contains(include.target);
        BOOST_TEST((include.is_pinwheel || is_allowed), include.describe());
    }
}

BOOST_AUTO_TEST_CASE(examples_include_only_the_documented_headers) {
    const std::set<std::string> documented{"pinwheel.hpp", "rules.hpp", "state/save.hpp", "events/devices.hpp",
                                           "views/raw_drawing.hpp"};
    for (const Include& include : find_includes("examples")) {
        BOOST_TEST((!include.is_pinwheel || documented.contains(include.target)), include.describe());
    }
}

BOOST_AUTO_TEST_CASE(rules_of_a_game_never_include_its_views) {
    for (const Include& include : find_includes("examples")) {
        const std::string name = include.file.string();
        const bool is_rules = include.file.has_parent_path() && include.file.filename() != "main.cpp" &&
                              !name.contains("view") && !name.contains("_test");
        if (is_rules && !include.is_external()) {
            BOOST_TEST((include.is_pinwheel ? include.target == "rules.hpp" : !include.target.contains("view")),
                       include.describe());
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
