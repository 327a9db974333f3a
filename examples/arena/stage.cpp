#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <deque>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr int min_stage_side = 16;
constexpr int max_stage_side = 4096;
constexpr int room_cell = 14;
constexpr int safe_radius = 8;  // The radius around the start in which no monster spawns.
constexpr int exit_glory = 100;
constexpr std::array<std::string_view, 6> stage_names{"The Cellars", "The Warrens",    "The Ossuary",
                                                      "The Deeps",   "The Ogre Halls", "The Abyss"};

std::vector<pw::TileKind> make_tile_kinds() {
    return {
        {.symbols = " .", .passable = true, .color = pw::Color::hex(0x8C7AAE), .image = "floor.png"},
        {.symbols = "#", .opaque = true, .destructible = true, .color = pw::Color::hex(0xCFAE9C), .image = "wall.png"},
        {.symbols = "%", .opaque = true, .color = pw::Color::hex(0x6F78A8), .image = "bedrock.png"},
        {.symbols = ",", .passable = true, .color = pw::Color::hex(0x8C7AAE), .image = "rubble.png"},
        {.symbols = ">", .passable = true, .color = pw::Color::hex(0xFFE9A8), .image = "exit.png"}};
}

pw::Cell parse_size(std::string_view text) {
    const auto side = [](std::string_view digits) {
        int tiles = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), tiles);
        return error == std::errc{} && end == digits.data() + digits.size() ? tiles : 0;
    };
    const std::size_t separator = std::min(text.find_first_of("xX"), text.size());
    const pw::Cell size{side(text.substr(0, separator)), side(text.substr(std::min(separator + 1, text.size())))};
    if (std::min(size.x, size.y) < min_stage_side || std::max(size.x, size.y) > max_stage_side) {
        throw pw::Error{"--size is \"" + std::string{text} + "\"; give WIDTHxHEIGHT, such as 200x100, each from " +
                        std::to_string(min_stage_side) + " to " + std::to_string(max_stage_side)};
    }
    return size;
}

/// Turns the border's walls into bedrock and its floor tiles into exits. Returns the exits.
std::vector<pw::Cell> mark_border(pw::TileMap& map) {
    map.kinds = make_tile_kinds();
    map.tile_size = tile_size;
    std::vector<pw::Cell> exits;
    for (int y = 0; y < map.height(); ++y) {
        const int stride = y == 0 || y == map.height() - 1 ? 1 : std::max(1, map.width() - 1);
        for (int x = 0; x < map.width(); x += stride) {
            if (map.passable({x, y})) {
                exits.push_back({x, y});
            }
            map.tiles.set({x, y}, map.passable({x, y}) ? exit_tile : bedrock_tile);
        }
    }
    return exits;
}

int get_manhattan_distance(pw::Cell a, pw::Cell b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

/// Returns a random interior floor tile that satisfies `predicate`, or nothing if 400 attempts find none.
template <class Predicate>
std::optional<pw::Cell> find_random_floor(pw::World& world, Predicate predicate) {
    const auto& map = world.resource<const pw::TileMap>();
    for (int attempt = 0; attempt < 400; ++attempt) {
        const pw::Cell cell{world.random().integer(1, map.width() - 2), world.random().integer(1, map.height() - 2)};
        if (map.passable(cell) && predicate(cell)) {
            return cell;
        }
    }
    return {};
}

// Samples tiles in rooms, and returns the one that is farthest from any exit.
pw::Cell choose_start(pw::World& world, const std::vector<pw::Cell>& exits) {
    const auto& map = world.resource<const pw::TileMap>();
    const auto is_in_room = [&](pw::Cell cell) { return map.fits(map.centre(cell), {2 * tile_size, 2 * tile_size}); };
    const auto get_exit_distance = [&](pw::Cell cell) {
        const auto steps = [&](pw::Cell exit) { return get_manhattan_distance(cell, exit); };
        return steps(std::ranges::min(exits, {}, steps));
    };
    std::vector<pw::Cell> candidates;
    for (int attempt = 0; attempt < 24; ++attempt) {
        if (const auto candidate = find_random_floor(world, is_in_room)) {
            candidates.push_back(*candidate);
        }
    }
    if (candidates.empty()) {
        // A solid map starts at its centre, which is dug out.
        const pw::Cell middle{map.width() / 2, map.height() / 2};
        candidates.push_back(find_random_floor(world, [](pw::Cell) { return true; }).value_or(middle));
        world.resource<pw::TileMap>().dig(candidates.front(), rubble_tile);
    }
    return exits.empty() ? candidates.front() : std::ranges::max(candidates, {}, get_exit_distance);
}

/// A hero cannot enter a corner tile from the interior, since the border beside it cannot be dug.
bool is_corner(const pw::TileMap& map, pw::Cell cell) {
    return (cell.x == 0 || cell.x == map.width() - 1) && (cell.y == 0 || cell.y == map.height() - 1);
}

/// Opens an exit that can be reached from `start` without digging, and returns it. The exit is a straight tunnel from
/// the reachable tile that is nearest to the border. Among equals, that is the tile with the longest path from `start`.
pw::Cell open_exit(pw::TileMap& map, pw::Cell start) {
    // In the order of `cardinal_directions`.
    const auto get_border_distances = [&](pw::Cell cell) {
        return std::array{map.width() - 1 - cell.x, map.height() - 1 - cell.y, cell.x, cell.y};
    };
    pw::Grid<bool> visited{map.width(), map.height(), false};
    visited.set(start, true);
    pw::Cell best = start;
    for (std::deque queue{start}; !queue.empty(); queue.pop_front()) {
        const pw::Cell cell = queue.front();
        if (std::ranges::min(get_border_distances(cell)) <= std::ranges::min(get_border_distances(best))) {
            best = cell;
        }
        for (const pw::Cell direction : cardinal_directions) {
            if (const pw::Cell next = cell + direction; map.passable(next) && !visited.get(next)) {
                visited.set(next, true);
                queue.push_back(next);
            }
        }
    }
    const auto distances = get_border_distances(best);
    const auto side = static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    pw::Cell exit = best;
    for (; !map.on_border(exit); exit = exit + cardinal_directions.at(side)) {
        map.dig(exit, rubble_tile);
    }
    map.tiles.set(exit, exit_tile);
    return exit;
}

/// Estimates the number of floor tiles by sampling. The stride is odd, as an even one could sample only walls.
int estimate_floor_area(const pw::TileMap& map) {
    const int area = map.width() * map.height();
    const int stride = area / 20'000 | 1;
    int floor = 0;
    for (int index = 0; index < area; index += stride) {
        floor += map.passable({index % map.width(), index / map.width()}) ? stride : 0;
    }
    return floor;
}

StageSettings make_stage_settings(const pw::World& world, int number) {
    const int area = estimate_floor_area(world.resource<pw::TileMap>());
    const int default_count = std::min(area / std::max(14, 29 - 3 * number), 10'000);
    return {.monsters = world.resource<Campaign>().monsters.value_or(default_count),
            .items = std::min(area / 120, 2000),
            .toughness = 100 + 35 * (number - 1)};
}

void populate_stage(pw::World& world, const Stage& stage) {
    const auto& map = world.resource<const pw::TileMap>();
    const auto is_outside_safe_radius = [&](pw::Cell cell) {
        return get_manhattan_distance(cell, stage.start) > safe_radius;
    };
    for (int count = 0; count < stage.settings.monsters; ++count) {
        if (const auto cell = find_random_floor(world, is_outside_safe_radius)) {
            spawn_monster(world, map.centre(*cell), pick_species(world));
        }
    }
    for (int count = 0; count < stage.settings.items; ++count) {
        if (const auto cell = find_random_floor(world, [&](pw::Cell at) { return at != stage.start; })) {
            spawn_item(world, map.centre(*cell), pick_item(world));
        }
    }
}

void take_exit(pw::World& world) {
    const auto& map = world.resource<const pw::TileMap>();
    std::optional<Hero> finder;
    world.each([&](const pw::Position& at, const Hero& hero) {
        if (!finder && map.on_border(map.cell_at(at))) {
            finder = hero;
        }
    });
    if (finder) {
        const int number = world.resource<const Stage>().number;
        add_glory(world, finder->party, exit_glory * number);
        add_log_message(world, finder->name + " finds the way down.");
        begin_stage(world, number + 1);
        world.emit(Descended{number + 1});
    }
}

// A party with no living hero keeps its last field of view, so its grave stays visible.
void update_party_fog(pw::World& world) {
    const auto& map = world.resource<const pw::TileMap>();
    const bool dug = std::ranges::any_of(world.emitted(), [](const pw::Value& event) {
        return event.as<Destroyed>() != nullptr && event.as<Destroyed>()->victim == Victim::wall;
    });
    for (int party = 0; party < std::ssize(party_names); ++party) {
        std::vector<pw::Cell> eyes;
        world.each([&](const pw::Position& at, const Hero& hero) {
            if (hero.party == party) {
                eyes.push_back(map.cell_at(at));
            }
        });
        if (!eyes.empty() && (dug || eyes != world.resource<const Parties>().of(party).fog.eyes)) {
            world.resource<Parties>().of(party).fog.look(map, eyes, sight_tiles);
        }
    }
}

}  // namespace

Campaign read_campaign(const Options& options) {
    Campaign campaign{.size = parse_size(options.size)};
    if (options.monsters < -1 || options.monsters > most_monsters) {
        throw pw::Error{"--monsters is " + std::to_string(options.monsters) + "; give a number from 0 to " +
                        std::to_string(most_monsters)};
    }
    if (options.monsters >= 0) {
        campaign.monsters = options.monsters;
    }
    if (!options.map.empty()) {
        pw::TileMap& map = campaign.first_map.emplace(pw::read_tile_map(options.map));
        if (std::min(map.width(), map.height()) < 3) {
            throw pw::Error{options.map + ": the map is " + std::to_string(map.width()) + " by " +
                            std::to_string(map.height()) + " tiles; it must be at least 3 by 3"};
        }
        mark_border(map);
    }
    return campaign;
}

void begin_stage(pw::World& world, int number) {
    world.each([&](pw::Entity entity, const pw::Position&, pw::Without<Hero>) { world.destroy(entity); });

    const auto& campaign = world.resource<const Campaign>();
    auto& map = world.resource<pw::TileMap>();
    map = number == 1 && campaign.first_map
              ? *campaign.first_map
              : pw::make_labyrinth({campaign.size.x, campaign.size.y, room_cell}, world.random()).map;

    auto& stage = world.resource<Stage>();
    const std::string_view name = stage_names[std::min(static_cast<std::size_t>(number), stage_names.size()) - 1];
    stage = {.number = number,
             .label = "Stage " + std::to_string(number) + ": " + std::string{name},
             .settings = make_stage_settings(world, number),
             .exits = mark_border(map),
             .began_on = world.tick()};
    stage.start = choose_start(world, stage.exits);
    if (std::ranges::all_of(stage.exits, [&](pw::Cell exit) { return is_corner(map, exit); })) {
        stage.exits = {open_exit(map, stage.start)};
    }
    populate_stage(world, stage);

    world.each([&](pw::Entity hero, const Hero&) { pw::teleport(world, hero, map.centre(stage.start)); });
    world.resource<pw::Camera>() = {.centre = map.centre(stage.start), .zoom = 1.5F};
    auto& parties = world.resource<Parties>();
    for (Party& party : parties.all) {
        party.fog = {};
    }
    // A player who has not chosen a party sees the fog of party 0.
    parties.of(0).fog.look(map, {stage.start}, sight_tiles);
}

void add_stage_rules(pw::Game& game) {
    game.on<pw::Tick>(take_exit);
    game.on<pw::Tick>(update_party_fog);
}

}  // namespace arena
