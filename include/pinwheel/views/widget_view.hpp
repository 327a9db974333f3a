#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/color.hpp>

namespace pinwheel {

class StringTable;

/// The colours and text styles of dialogs. The layout is in Dialog, because rules need it for hit testing.
struct WidgetTheme {
    Color veil{0, 0, 0, 110};  ///< Covers the screen behind the dialog.
    Color panel = Color::hex(0x1B1829);
    Color well = Color::hex(0x2E2840);  ///< The background of a button or a value.
    Color border = Color::hex(0x5A5878);
    Color text = Color::hex(0xF2EEE3);
    Color dim_text = Color::hex(0x9CA3BE);
    Color accent = Color::hex(0xFFD166);  ///< The title and the focus.
    float text_size = 16;                 ///< In logical pixels. Text that would overflow its row is drawn smaller.
    float title_size = 16;
    Name font{};  ///< The name of a TTF or OTF asset. Empty selects `WindowOptions::font`.
    /// If set, translates titles, captions and options, but not typed values. It must outlive the view's last frame.
    const StringTable* strings = nullptr;
};

/// Draws the open dialogs of this machine's players, above the layer `Canvas::front`.
class WidgetView {
public:
    explicit WidgetView(Bus& bus, WidgetTheme theme = {});

private:
    Subscription paint_subscription_;
};

}  // namespace pinwheel
