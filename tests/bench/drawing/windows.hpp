#pragma once

// The two windows that the drawing benchmarks compare. Each is 800x600.

#include <functional>
#include <pinwheel/sfml/window.hpp>
#include <pinwheel/state/world.hpp>
#include "sfml/compatibility.hpp"

namespace pw = pinwheel;

/// The seconds for a number of frames, after one that pays for switching from the other window.
double time_frames(int frames, const std::function<void()>& frame);

/// Starts a private X server with software GL, and sets DISPLAY to it.
void use_virtual_display();

/// The checksum that the LÖVE programs also compute.
double get_checksum(const pw::Pixels& pixels);

/// Whether LÖVE is installed. If it is not, prints that its rows are skipped.
bool is_love_installed();
/// Runs the LÖVE program in the subdirectory `program`, and returns the seconds that it reports. Ends this program
/// unless it also reports `expected_checksum`.
double run_love(const std::string& program, std::vector<std::string> arguments, double expected_checksum);

/// pinwheel's window.
class PinwheelWindow {
public:
    using View = std::function<void(const pw::Paint&)>;

    /// Sets what frames show. Every entity has moved in the last tick, and is drawn halfway, which is where it is now.
    void show(pw::World world, View view = {});
    /// Replaces the world and the view, as a load does.
    void restore(const pw::Snapshot& world, View view = {});
    /// Shows the next tick.
    void step(const pw::Snapshot& world);
    void frame(float blend = 0.5F);
    pw::Pixels capture(float blend = 0.5F);

private:
    pw::Bus bus_;
    pw::Window window_{bus_, {.vsync = false}};
    pw::Subscription view_;
};

/// A window of plain SFML.
class BaselineWindow {
public:
    using Draw = std::function<void(sf::RenderTarget&)>;

    BaselineWindow();
    void frame(const Draw& draw);
    pw::Pixels capture(const Draw& draw);

private:
    sf::RenderWindow window_;
};

sf::Texture make_texture(const pw::Pixels& pixels);

/// The primitive of the vertices that `add_quad` appends.
#if SFML_VERSION_MAJOR >= 3
inline constexpr auto quad_primitive = sf::PrimitiveType::Triangles;
#else
inline constexpr auto quad_primitive = sf::Quads;
#endif

/// Adds a quad where this SFML has them, which is the faster way, or else two triangles.
inline void add_quad(std::vector<sf::Vertex>& vertices, const std::array<sf::Vertex, 4>& corners) {
    if constexpr (quad_primitive != sf::PrimitiveType::Triangles) {
        vertices.insert(vertices.end(), corners.begin(), corners.end());
    } else {
        vertices.insert(vertices.end(), {corners[0], corners[1], corners[3], corners[1], corners[2], corners[3]});
    }
}

/// Times many texts, shapes and sprites, each at two workload sizes.
void compare_throughput(PinwheelWindow& ours, BaselineWindow& peer);
