#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace pinwheel {

/// A text that is as cheap to copy and compare as a pointer: an action, an image, a screen.
/// Each distinct text is kept until the process ends, so free text belongs in a std::string.
class Name {
public:
    /// The limits on the distinct texts of one process: their number, and their total size in bytes.
    static constexpr std::size_t max_count = 1'000'000;
    static constexpr std::size_t max_total_bytes = std::size_t{64} << 20;

    constexpr Name() = default;
    /// Looks `text` up, so a rule that uses one name many times a tick should keep it in a constant.
    /// Throws `Error` if a new text would exceed `max_count` or `max_total_bytes`.
    Name(std::string_view text);
    Name(const char* text) : Name{std::string_view{text}} {}
    Name(const std::string& text) : Name{std::string_view{text}} {}

    /// The text, valid for the life of the process.
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] constexpr bool empty() const { return text_ == nullptr; }

    friend constexpr bool operator==(Name, Name) = default;
    /// Orders by text, so that the order is the same in every process.
    friend std::strong_ordering operator<=>(Name a, Name b) { return a.text() <=> b.text(); }

private:
    friend struct std::hash<Name>;
    const std::string* text_ = nullptr;
};

}  // namespace pinwheel

/// For caches. It differs between runs, so no result may depend on the order that it gives.
template <>
struct std::hash<pinwheel::Name> {
    std::size_t operator()(pinwheel::Name name) const noexcept { return std::hash<const std::string*>{}(name.text_); }
};
