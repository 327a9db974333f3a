#pragma once

#include <pinwheel/state/world.hpp>
#include "support/process.hpp"
#include "windows.hpp"

/// Tile layers and moving sprites, all 16x16, under a camera that scrolls to the right. pinwheel and LÖVE draw the same
/// pixels, and the time of each includes moving the sprites.
class SpriteScene {
public:
    /// `layer_densities` holds the fraction of cells that have a tile, for each layer. The first layer is opaque.
    SpriteScene(int sprite_count, const std::vector<float>& layer_densities);

    /// The world at tick 0.
    [[nodiscard]] pw::World make_world() const;
    /// Moves the sprites and the camera by one tick.
    static void step(pw::World& world);

    /// Times `frame_count` frames of each side, `round_count` times, and checks that their last frames are equal.
    /// `target_ratio` is how many times faster pinwheel should be, or 0 for no target.
    void compare_with_love(const std::string& work, PinwheelWindow& window, int frame_count, int round_count,
                           double target_ratio = 2) const;

private:
    /// The layout of a record in sprites.bin.
    struct SpriteRecord {
        pw::Vec2 corner;
        pw::Vec2 velocity;
        float frame = 0;
    };

    void draw_tiles(const pw::Paint& paint) const;

    TempDir directory_;
    pw::Name sheet_{directory_ / "sheet.png"};
    std::vector<std::vector<int>> layers_;  // The frame of each cell, row by row, or -1.
    std::vector<SpriteRecord> sprites_;
};
