#pragma once

#include <filesystem>
#include <pinwheel/core/error.hpp>
#include <pinwheel/core/name.hpp>
#include <string>
#include <vector>

/// The path of the installed font `file_name`. cmake/packages.sh lists the packages that have the tests' fonts.
inline pinwheel::Name find_system_font(const std::string& file_name) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{"/usr/share/fonts"}) {
        if (entry.path().filename() == file_name) {
            return entry.path().string();
        }
    }
    throw pinwheel::Error{"the font " + file_name + " is not under /usr/share/fonts"};
}

inline std::vector<pinwheel::Name> find_fallback_fonts() {
    return {find_system_font("NotoSansArabic-Regular.ttf"), find_system_font("NotoSansHebrew-Regular.ttf"),
            find_system_font("NotoSansDevanagari-Regular.ttf"), find_system_font("ipagp.ttf"),
            find_system_font("NotoColorEmoji.ttf")};
}

/// German, Arabic, Hebrew, Hindi and Japanese.
inline const std::string multilingual_text =
    "Größere Hügel: "
    "مرحبا بالعالم الجميل"
    " / "
    "שלום עולם (42) טוב"
    " / "
    "नमस्ते किताब हिन्दी क्षत्रिय "
    "こんにちは、世界。「ゲーム」を始めましょう。";
