#pragma once

// The constants that balance the game. Distances are in pixels, and times in ticks.

#include <array>
#include <cstdint>
#include <string_view>

namespace arena {

inline constexpr float tile_size = 16;
inline constexpr int sight_tiles = 9;
inline constexpr int most_potions = 5;

enum class Calling : std::uint8_t { warrior, rogue, mage };

struct CallingStats {
    std::string_view name;
    std::string_view image;
    std::string_view motto;
    int health;
    int hardness;
    int damage;
    int cooldown;
    float speed;
    float reach;
};

inline constexpr std::array<CallingStats, 3> calling_stats{{
    {"Warrior", "warrior", "Tough. Each swing hits all in front.", 36, 1, 5, 28, 1.2F, 28},
    {"Rogue", "rogue", "Quick. One stab in four hits triple.", 26, 0, 2, 18, 1.5F, 24},
    {"Mage", "mage", "Frail. Casts bolts from afar.", 16, 0, 4, 32, 1.3F, 7 * tile_size},
}};

enum class Species : std::uint8_t { rat, bat, goblin, skeleton, ogre };

struct SpeciesStats {
    std::string_view name;
    int health;
    int hardness;
    int damage;
    int wind_up;  ///< The warning before a blow, in which a hero can step away.
    float speed;
    float sight;
    int worth;  ///< In experience and in glory.
};

inline constexpr std::array<SpeciesStats, 5> bestiary{{
    {"rat", 10, 0, 3, 12, 1.0F, 6 * tile_size, 3},
    {"bat", 7, 0, 3, 8, 1.5F, 9 * tile_size, 4},
    {"goblin", 20, 0, 5, 16, 1.1F, 8 * tile_size, 8},
    {"skeleton", 24, 2, 7, 22, 0.8F, 8 * tile_size, 12},
    {"ogre", 56, 1, 13, 34, 0.65F, 7 * tile_size, 30},
}};

inline constexpr std::array<std::string_view, 4> party_names{"Ember", "Moss", "Tide", "Dusk"};

constexpr const CallingStats& stats_of(Calling calling) {
    return calling_stats.at(static_cast<std::size_t>(calling));
}

constexpr const SpeciesStats& stats_of(Species species) {
    return bestiary.at(static_cast<std::size_t>(species));
}

/// The experience that takes a hero from this level to the next.
constexpr int get_required_experience(int level) {
    return 10 * level * (level + 1);
}

}  // namespace arena
