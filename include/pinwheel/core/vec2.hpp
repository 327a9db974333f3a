#pragma once

#include <pinwheel/core/builtin_type.hpp>
#include <pinwheel/core/floating_point.hpp>

namespace pinwheel {

/// A point or a direction, in logical pixels, with y down.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2() = default;
    constexpr Vec2(float x_value, float y_value) : x{x_value}, y{y_value} {}

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec2 operator*(float factor, Vec2 a) { return a * factor; }
    friend constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(float factor) { return *this = *this * factor; }
    constexpr Vec2& operator/=(float divisor) { return *this = *this / divisor; }
};
PINWHEEL_DESCRIBE_BUILTIN(Vec2, x, y)

/// The dot product.
constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
/// The point that is `fraction` of the way from one to the other.
constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) {
    return from + (to - from) * fraction;
}
/// The length.
float length(Vec2 vector);
/// The same direction at length 1. A zero vector stays zero.
Vec2 normalized(Vec2 vector);
/// The vector of length 1 at an angle. Angles are in radians: 0 is right, and they grow clockwise on screen.
Vec2 direction(float angle);
/// The angle of a vector, from -pi to pi.
float angle_of(Vec2 vector);
/// The vector turned by an angle.
Vec2 rotated(Vec2 vector, float angle);

/// An upright rectangle, by its top left corner and its size.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    /// The rectangle of that size around a centre.
    static constexpr Rect around(Vec2 centre, Vec2 size) {
        return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
    }

    [[nodiscard]] constexpr float right() const { return x + width; }
    [[nodiscard]] constexpr float bottom() const { return y + height; }
    [[nodiscard]] constexpr Vec2 corner() const { return {x, y}; }
    [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
    [[nodiscard]] constexpr Vec2 centre() const { return corner() + size() / 2; }
    /// The left and top edges are inside; the right and bottom ones are not.
    [[nodiscard]] constexpr bool contains(Vec2 point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    /// Rectangles that only touch do not overlap.
    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};
PINWHEEL_DESCRIBE_BUILTIN(Rect, x, y, width, height)

}  // namespace pinwheel
