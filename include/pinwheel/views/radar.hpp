#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

struct Paint;

/// The options of a Radar.
struct RadarOptions {
    Key key = Key::tab;    ///< Toggles it. With `Key::none` it is always visible.
    bool visible = false;  ///< Its initial state.
    /// Its maximum bounds in logical pixels. Defaults to the bottom right, a quarter of the screen on each axis.
    std::optional<Rect> place{};
    /// Returns the world area to show; called each frame. Defaults to the field.
    std::function<Rect(const Paint&)> area{};
    /// Draws the world's `area` into `destination` on `paint.canvas`, behind the dots.
    std::function<void(const Paint&, const Rect& area, const Rect& destination)> backdrop{};
    Color background{0, 16, 8, 200};
    Color border{90, 200, 130, 255};
    std::vector<Name> screens{};  ///< The screens on which it is drawn. Empty means all.
};

/// A small map with a dot for each entity of the types given to `show`, or for every entity if there are none.
class Radar {
public:
    /// Returns whether an entity's dot is drawn.
    using Filter = std::function<bool(const Snapshot&, Entity)>;

    explicit Radar(Bus& bus, RadarOptions options = {});
    Radar(const Radar&) = delete;
    Radar& operator=(const Radar&) = delete;
    ~Radar() = default;

    /// Draws a dot, `size` logical pixels wide, for each entity that has a Position and a T and passes `filter`. The
    /// dots of later calls are on top.
    template <class T>
    Radar& show(Color color, float size = 4, Filter filter = {}) {
        categories_.push_back({&find_entities_in<T>, color, size, std::move(filter)});
        return *this;
    }

    /// Whether it is toggled on.
    [[nodiscard]] bool visible() const { return options_.visible || options_.key == Key::none; }

private:
    struct DotCategory {
        void (*find)(const Snapshot&, const Rect&, std::vector<Entity>&);
        Color color;
        float size;
        Filter filter;
    };

    template <class T>
    static void find_entities_in(const Snapshot& world, const Rect& area, std::vector<Entity>& found) {
        world.each([&](Entity entity, const Position& position, const T&) {
            if (area.contains(position)) {
                found.push_back(entity);
            }
        });
    }

    void draw(const Paint& paint) const;
    static void draw_dots(const Paint& paint, const DotCategory& category, const Rect& area, const Rect& destination);

    RadarOptions options_;
    std::vector<DotCategory> categories_;
    Subscription key_subscription_;
    Subscription paint_subscription_;
};

}  // namespace pinwheel
