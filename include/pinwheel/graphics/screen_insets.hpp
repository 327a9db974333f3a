#pragma once

namespace pinwheel {

/// The margins of the screen that views occupy in one frame, in logical pixels. Notices are drawn outside them.
/// Each frame starts with none, and keeps the largest reservation for each edge, so the order of views does not matter.
/// A view reserves through `aim.insets` or `paint.insets`. A bottom margin reserved in Aim is also `paint.covered`.
class ScreenInsets {
public:
    /// Makes the bottom margin at least `height`.
    void reserve_bottom(float height) { bottom_ = height > bottom_ ? height : bottom_; }
    /// Makes the right margin at least `width`.
    void reserve_right(float width) { right_ = width > right_ ? width : right_; }

    /// The largest reservation so far in this frame, or 0.
    [[nodiscard]] float get_bottom() const { return bottom_; }
    [[nodiscard]] float get_right() const { return right_; }

private:
    float bottom_ = 0;
    float right_ = 0;
};

}  // namespace pinwheel
