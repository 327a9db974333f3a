#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/paint.hpp>

namespace pinwheel {

/// Labels at the edges of the screen. Labels with the same alignment stack downwards in the order added:
/// `app.attach<pw::Hud>().number(pw::Align::top_left, "SCORE", &Score::points).fps(pw::Align::top_right);`
class Hud {
public:
    /// Returns a label's text for this frame. An empty text takes no space.
    using Source = std::function<std::string(const Snapshot&)>;

    explicit Hud(Bus& bus, TextStyle style = {});
    Hud(const Hud&) = delete;
    Hud& operator=(const Hud&) = delete;
    ~Hud();

    /// Adds a label whose text `source` computes in each frame.
    Hud& label(Align alignment, Source source);
    /// Adds a label with a constant `text`.
    Hud& label(Align alignment, std::string text);
    /// Adds a label of `caption`, a space and an integer `field` of a resource.
    template <class Resource, class Number>
    Hud& number(Align alignment, std::string caption, Number Resource::* field) {
        return label(alignment, [caption = std::move(caption), field](const Snapshot& world) {
            return caption + " " + std::to_string(world.resource<Resource>().*field);
        });
    }
    /// Adds the frame rate, averaged over half a second.
    Hud& fps(Align alignment = Align::top_right);
    /// Sets the style of the labels added after this call. Each label's `alignment` overrides `text_style.align`.
    Hud& style(const TextStyle& text_style);
    /// Restricts the labels added after this call to the screens in `names`. Empty means all. Drawing throws `Error` if
    /// the game lacks one of them.
    Hud& screens(std::vector<Name> names);

private:
    struct Label {
        Source source;
        TextStyle style;
        std::vector<Name> screens;
    };

    void count_frame(float seconds);
    void draw(const Paint& paint, Align alignment) const;

    TextStyle style_;
    std::vector<Name> screens_;
    std::vector<Label> labels_;
    int frame_count_ = 0;
    float sample_seconds_ = 0;
    int frame_rate_ = 0;
    Subscription paint_subscription_;
};

}  // namespace pinwheel
