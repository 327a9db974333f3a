// Writes a labyrinth as a text map, and as a picture on request.
//
//     $ labyrinth map.txt 100 100 --seed 1
//     seed 1: 12 rooms, 5711 floor tiles

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <filesystem>
#include <iostream>
#include <pinwheel/pinwheel.hpp>
#include <random>

namespace pw = pinwheel;

namespace {

struct Options {
    std::string output;
    pw::LabyrinthPlan plan;
    std::uint64_t seed = std::random_device{}();
    std::string png;
};

/// Accepts only a decimal number. By default, CLI11 reads 0100 as octal and wraps -1.
std::string validate_decimal(std::string& text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, number); read.ec != std::errc{} || read.ptr != end) {
        return '"' + text + "\" is not a whole number of 0 or more that fits in 64 bits";
    }
    text = std::to_string(number);
    return "";
}

void add_options(CLI::App& app, Options& options) {
    const CLI::Validator number{validate_decimal, ""};
    const CLI::Range side{pw::LabyrinthPlan::min_side, pw::max_map_side};
    const CLI::Range cell{pw::LabyrinthPlan::min_cell, pw::max_map_side};
    app.add_option("OUTPUT", options.output, "The text map: # for wall, space for floor")->required();
    app.add_option("WIDTH", options.plan.width, "In tiles")->required()->transform(number)->check(side);
    app.add_option("HEIGHT", options.plan.height, "In tiles")->required()->transform(number)->check(side);
    app.add_option("CELL", options.plan.cell, "The side of the squares that may each hold a room")
        ->capture_default_str()
        ->transform(number)
        ->check(cell);
    app.add_option("--seed", options.seed, "The random seed; without it, a fresh one")->transform(number);
    app.add_option("--png", options.png, "Also draw the map in this file");
}

/// Small maps are enlarged to about 600 pixels.
pw::Pixels render_map(const pw::TileMap& map) {
    const int scale = std::max(1, 600 / std::max(map.width(), map.height()));
    pw::Pixels image{map.width() * scale, map.height() * scale};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.at(x, y) = map.kind({x / scale, y / scale}).color;
        }
    }
    return image;
}

std::filesystem::path resolve_path(const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

void generate_files(const Options& options) {
    if (!options.png.empty() && resolve_path(options.png) == resolve_path(options.output)) {
        throw pw::Error{"--png and OUTPUT are both " + options.output + "; give the picture another name"};
    }
    pw::Random random{options.seed};
    const pw::Labyrinth labyrinth = pw::make_labyrinth(options.plan, random);
    // The image is written first, so that a failed run leaves an existing map unchanged.
    if (!options.png.empty()) {
        render_map(labyrinth.map).write_png(options.png);
    }
    pw::write_tile_map(options.output, labyrinth.map);
    std::cout << "seed " << options.seed << ": " << labyrinth.rooms.size()
              << (labyrinth.rooms.size() == 1 ? " room, " : " rooms, ") << labyrinth.floor_tiles << " floor tiles\n";
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App app{"Generates rooms, corridors and a maze.", "labyrinth"};
    Options options;
    add_options(app, options);
    try {
        app.parse(argc, argv);
        generate_files(options);
        return 0;
    } catch (const CLI::Success& help) {
        return app.exit(help);
    } catch (const CLI::ParseError& error) {
        std::cerr << "labyrinth: " << error.what() << "; see --help\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "labyrinth: " << error.what() << '\n';
        return 1;
    }
}
