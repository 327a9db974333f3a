// The code in docs/text.md and docs/translation.md.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace text_page {

struct Wallet {
    int coins = 0;
};
PINWHEEL_DESCRIBE(Wallet, coins)

void set_fonts(pw::App& app) {
    app.settings.window.font = "NotoSans-Regular.ttf";
    app.settings.window.fallback_fonts = {"NotoSansArabic-Regular.ttf", "NotoColorEmoji.ttf"};
    app.on<pw::Paint>([](const pw::Paint& paint) {
        paint.canvas.text({20, 20}, "Grüße, مرحبا 😀", {.size = 24, .wrap = 300, .outline = pw::colors::black});
    });
}

void draw_join_message(const pw::Paint& paint, const std::string& name) {
    const auto name_length = static_cast<std::uint32_t>(name.size());
    paint.canvas.text({8, 8}, name + " joined", {}, {{.offset = 0, .length = name_length, .color = pw::colors::cyan}});
}

void spawn_label(pw::World& world) {
    world.spawn(pw::Position{160, 40}, pw::Text{.text = "Critical hit"},
                pw::TextFormat{.outline = pw::colors::black, .spans = {{.length = 8, .color = pw::colors::red}}});
}

int run_in_german(pw::App& app, int argc, char** argv) {
    pw::StringTable strings{{{"de", "de.po"}, {"pt-BR", "pt_BR.po"}}};
    strings.set_language("de");
    app.attach<pw::Hud>().label(pw::Align::top_left, [&](const pw::Snapshot& world) {
        return strings.translate_plural("{count} coin", "{count} coins", world.resource<Wallet>().coins);
    });
    app.settings.window.strings = &strings;
    app.attach<pw::WidgetView>(pw::WidgetTheme{.strings = &strings});
    return app.run(argc, argv);
}

}  // namespace text_page
