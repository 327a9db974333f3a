#include <pinwheel/components/online.hpp>
#include <pinwheel/components/widgets.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/string_table.hpp>
#include <pinwheel/views/widget_view.hpp>

namespace pinwheel {

namespace {

constexpr int dialog_layer = Canvas::front + 100;
constexpr TickNumber blink_ticks = ticks_per_second / 2;

class DialogRenderer {
public:
    DialogRenderer(const Paint& paint, const Dialog& dialog, const WidgetTheme& theme)
        : paint_{paint},
          canvas_{paint.canvas.layer(dialog_layer)},
          field_{paint.world.field()},
          dialog_{dialog},
          theme_{theme} {}

    void draw() const {
        canvas_.rect(dialog_.panel(field_), theme_.panel);
        canvas_.outline(dialog_.panel(field_), theme_.border);
        const Rect heading = dialog_.row(field_, -1);
        draw_fitted_text(
            heading.centre() - Vec2{0, heading.height / 5}, translate_text(dialog_.title), dialog_.width,
            {.size = theme_.title_size, .color = theme_.accent, .align = Align::centre, .font = theme_.font});
        int index = 0;
        for (const Widget& widget : dialog_.widgets) {
            std::visit([&](const auto& any) { draw(any, index); }, widget);
            ++index;
        }
    }

private:
    void draw(const LabelWidget& label, int index) const {
        draw_text(dialog_.row(field_, index).centre(), translate_text(label.text), dialog_.width, Align::centre,
                  theme_.dim_text);
    }

    void draw(const ButtonWidget& button, int index) const {
        const Rect area = draw_background(dialog_.row(field_, index), index);
        const bool is_highlighted = index == dialog_.focus || button.id == dialog_.default_button;
        draw_text(area.centre(), translate_text(button.text), area.width, Align::centre,
                  is_highlighted ? theme_.accent : theme_.text);
    }

    void draw(const ChoiceWidget& choice, int index) const {
        const Rect area = draw_caption_and_background(choice.text, index);
        if (const auto chosen = static_cast<std::size_t>(choice.chosen); chosen < choice.options.size()) {
            draw_text(area.centre(), translate_text(choice.options[chosen]), area.width, Align::centre, theme_.text);
        }
        const float size = area.height / 4;
        for (const float side : {-1.F, 1.F}) {
            const Vec2 tip = area.centre() + Vec2{side * (area.width / 2 - 2 * size), 0};
            canvas_.polygon({tip, tip + Vec2{-side * size, -size}, tip + Vec2{-side * size, size}},
                            get_caption_color(index));
        }
    }

    void draw(const TextBoxWidget& box, int index) const {
        const Rect area = draw_caption_and_background(box.text, index);
        const float margin = area.height / 3;
        const auto measure_width = [&](std::string_view content) {
            return canvas_.measure(content, {.size = theme_.text_size, .font = theme_.font}).x;
        };
        // A value that is too long for its box shows its end, where the caret is.
        std::string_view visible_text = box.value;
        while (!visible_text.empty() &&
               ((visible_text.front() & 0xC0) == 0x80 || measure_width(visible_text) > area.width - 2 * margin)) {
            visible_text.remove_prefix(1);
        }
        const Vec2 start{area.x + margin, area.centre().y};
        draw_text(start, visible_text, area.width, Align::left, theme_.text);
        if (index == dialog_.focus && paint_.world.tick() / blink_ticks % 2 == 0) {
            canvas_.rect(Rect::around(start + Vec2{measure_width(visible_text) + 1, 0}, {1, theme_.text_size}),
                         theme_.accent);
        }
    }

    [[nodiscard]] std::string_view translate_text(std::string_view text) const {
        return theme_.strings != nullptr ? theme_.strings->find_text(text) : text;
    }

    [[nodiscard]] Color get_caption_color(int index) const {
        return index == dialog_.focus ? theme_.accent : theme_.dim_text;
    }

    [[nodiscard]] Rect draw_caption_and_background(std::string_view caption, int index) const {
        const Vec2 start = point_of(dialog_.row(field_, index), Align::left);
        const Rect value_box = dialog_.value_box(field_, index);
        draw_text(start, translate_text(caption), value_box.x - start.x, Align::left, get_caption_color(index));
        return draw_background(value_box, index);
    }

    [[nodiscard]] Rect draw_background(const Rect& bounds, int index) const {
        const Rect area = Rect::around(bounds.centre(), {bounds.width, bounds.height * 0.8F});
        canvas_.rect(area, index == dialog_.hovered(field_) ? lerp(theme_.well, theme_.border, 0.5F) : theme_.well);
        if (index == dialog_.focus) {
            canvas_.outline(area, theme_.accent);
        }
        return area;
    }

    void draw_text(Vec2 position, std::string_view content, float max_width, Align align, Color color) const {
        draw_fitted_text(position, content, max_width,
                         {.size = theme_.text_size, .color = color, .align = align, .font = theme_.font});
    }

    /// Draws `content`, at a smaller size if it would be wider than `max_width`.
    void draw_fitted_text(Vec2 position, std::string_view content, float max_width, TextStyle style) const {
        if (const float width = canvas_.measure(content, style).x; width > max_width) {
            style.size *= max_width / width;
        }
        canvas_.text(position, content, style);
    }

    const Paint& paint_;
    Canvas canvas_;
    const Field& field_;
    const Dialog& dialog_;
    const WidgetTheme& theme_;
};

void draw_dialogs(const Paint& paint, const WidgetTheme& theme) {
    const bool online = paint.world.resource<Online>().on;
    bool has_backdrop = false;
    for (int player = max_players - 1; player >= 0; --player) {
        const Dialog* dialog = paint.world.resource<Dialogs>().of(player);
        if (dialog == nullptr || (online && player != paint.player)) {
            continue;
        }
        if (!std::exchange(has_backdrop, true)) {
            paint.canvas.layer(dialog_layer).rect(paint.screen(), theme.veil);
        }
        DialogRenderer{paint, *dialog, theme}.draw();
    }
}

}  // namespace

WidgetView::WidgetView(Bus& bus, WidgetTheme theme)
    : paint_subscription_{bus.on<Paint>([theme](const Paint& paint) { draw_dialogs(paint, theme); })} {}

}  // namespace pinwheel
