// The code in docs/post_processing.md.

#include <algorithm>
#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace post_processing_page {

void attach_chain(pw::App& app) {
    app.attach<pw::PostProcess>(pw::Bloom{.threshold = 0.7F});
    app.attach<pw::PostProcess>(pw::Vignette{});
    app.attach<pw::PostProcess>("sepia.frag");
}

void attach_fade_in(pw::App& app) {
    auto& fade = app.attach<pw::PostProcess>(pw::Fade{});
    app.on<pw::Aim>([&fade](const pw::Aim& aim) {
        const auto screen_ticks = static_cast<float>(aim.world.resource<pw::Screen>().ticks);
        fade.set_effect(pw::Fade{.amount = std::max(1 - screen_ticks / 30, 0.0F)});
    });
}

void attach_sepia(pw::App& app) {
    app.attach<pw::PostProcess>("sepia.frag").set_uniform("amount", 0.8F);
}

}  // namespace post_processing_page
