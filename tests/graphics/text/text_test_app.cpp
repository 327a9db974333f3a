// Draws the scene that --scene selects, for text_window_test.cpp.

#include <pinwheel/pinwheel.hpp>
#include "test_fonts.hpp"

namespace pw = pinwheel;

namespace {

using namespace pw::colors;

/// Colours each language of `multilingual_text`.
std::vector<pw::TextSpan> make_language_spans() {
    std::vector<pw::TextSpan> spans;
    for (const auto& [first_word, color] :
         {std::pair{"مرحبا", red}, {"שלום", green}, {"नमस्ते", yellow}, {"こん", cyan}}) {
        spans.push_back({static_cast<std::uint32_t>(multilingual_text.find(first_word)), 1000, color});
    }
    return spans;
}

std::string make_latin1_table() {
    std::string table;
    for (int code = 0xA0; code <= 0xFF; ++code) {
        table += {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
        table += code % 32 == 31 ? "\n" : "";
    }
    return table;
}

}  // namespace

int main(int argc, char** argv) {
    std::string scene;
    const pw::Name sans = find_system_font("NotoSans-Regular.ttf");
    pw::Game game{"text_test_app", {400, 300}};
    game.setup([&](pw::World& world) {
        if (scene == "entity") {
            world.spawn(pw::Position{20, 20},
                        pw::Text{.text = multilingual_text, .size = 28, .align = pw::Align::top_left, .font = sans},
                        pw::TextFormat{.wrap = 360, .spans = make_language_spans()});
        }
    });

    pw::App app{game};
    app.settings.window.background = blue;
    app.settings.window.fallback_fonts = find_fallback_fonts();
    app.option("--scene", scene, "what to draw");
    app.on<pw::Paint>([&](const pw::Paint& paint) {
        if (scene == "canvas") {
            paint.canvas.text({20, 20}, multilingual_text, {.size = 28, .font = sans, .wrap = 360},
                              make_language_spans());
        } else if (scene == "outline") {
            paint.canvas.text({20, 20}, "HIT", {.size = 64, .font = sans, .outline = red, .outline_width = 4},
                              {{.offset = 1, .length = 1, .color = green}});
        } else if (scene == "emoji") {
            paint.canvas.text({20, 20}, "😀👩‍🚀🇯🇵👍🏽", {.size = 64, .color = green, .font = sans});
        } else if (scene == "latin1") {
            paint.canvas.text({8, 8}, make_latin1_table());
            paint.canvas.text({8, 100}, "Hügel Ärger ÖL Straße École\nŽluťoučký kůň, łódź „€“\nHP 世界 😀",
                              {.outline = black, .line_spacing = 1.5F});
        }
    });
    return app.run(argc, argv);
}
