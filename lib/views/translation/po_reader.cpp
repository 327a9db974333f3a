#include "views/translation/po_reader.hpp"
#include <algorithm>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <cstdint>
#include <pinwheel/core/error.hpp>
#include <utility>
#include "core/format.hpp"

namespace pinwheel {
namespace {

std::string_view skip_po_whitespace(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r"), text.size()));
}

/// Whether `text` is valid UTF-8 with no null byte, of which UTF-16 has many.
bool is_utf8_text(std::string_view text) {
    namespace utf = boost::locale::utf;
    for (auto next = text.begin(); next != text.end();) {
        const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
        if (code == utf::illegal || code == utf::incomplete || code == 0) {
            return false;
        }
    }
    return true;
}

class PoReader {
public:
    explicit PoReader(std::string_view file_name) : file_name_{file_name} {}

    std::vector<PoEntry> read_entries(std::string_view text) {
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            text.remove_prefix(line.size());
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
            ++line_number_;
            read_line(skip_po_whitespace(line));
        }
        if (state_ != State::initial && state_ != State::translation) {
            throw_error(format_text("expected {} before the end of the file", get_expected_keyword()));
        }
        return std::move(entries_);
    }

private:
    /// The last keyword that was read.
    enum class State : std::uint8_t { initial, context, id, plural_id, translation };

    void read_line(std::string_view line) {
        if (!is_utf8_text(line)) {
            throw_error("the line is not valid UTF-8; save the file with that encoding");
        }
        if (line.starts_with('#')) {
            // The flags before an obsolete entry belong to that entry.
            is_next_fuzzy_ =
                !line.starts_with("#~") && (is_next_fuzzy_ || (line.starts_with("#,") && line.contains("fuzzy")));
            return;
        }
        if (line.empty()) {
            return;
        }
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
        if (!keyword.empty() || state_ == State::initial) {
            current_string_ = &start_string(keyword);
        }
        line = skip_po_whitespace(line.substr(keyword.size()));
        do {
            line = skip_po_whitespace(read_quoted_string(line));
        } while (!line.empty() && !line.starts_with('#'));
    }

    /// Advances the state, and returns the string that `keyword` introduces.
    std::string& start_string(std::string_view keyword) {
        const bool is_between_entries = state_ == State::initial || state_ == State::translation;
        if (is_between_entries && (keyword == "msgctxt" || keyword == "msgid")) {
            entries_.emplace_back().is_fuzzy = std::exchange(is_next_fuzzy_, false);
            state_ = keyword == "msgid" ? State::id : State::context;
            return keyword == "msgid" ? entries_.back().id : entries_.back().context;
        }
        if (state_ == State::id && keyword == "msgid_plural") {
            state_ = State::plural_id;
            return entries_.back().plural_id.emplace();
        }
        if (const std::string expected = get_expected_keyword(); keyword != expected) {
            throw_error(format_text("expected {}, but found \"{}\"", expected, keyword));
        }
        PoEntry& entry = entries_.back();
        if (state_ == State::context) {
            state_ = State::id;
            return entry.id;
        }
        if (std::exchange(state_, State::translation) != State::translation) {
            entry.line_number = line_number_;
        }
        return entry.translations.emplace_back();
    }

    [[nodiscard]] std::string get_expected_keyword() const {
        if (state_ == State::id) {
            return "msgstr";
        }
        if (state_ != State::initial && entries_.back().plural_id) {
            return format_text("msgstr[{}]", entries_.back().translations.size());
        }
        return "msgid";
    }

    /// Appends the string at the start of `text` to the current string, and returns the text after it.
    std::string_view read_quoted_string(std::string_view text) {
        if (!text.starts_with('"')) {
            throw_error(format_text(
                R"(expected a string in double quotes, but found "{}"; write a quote inside a string as \")", text));
        }
        text.remove_prefix(1);
        while (!text.starts_with('"')) {
            if (text.empty() || text == "\\") {
                throw_error("the string has no closing quote");
            }
            const char byte = text.front();
            text.remove_prefix(1);
            *current_string_ += byte == '\\' ? read_escape(text) : byte;
        }
        return text.substr(1);
    }

    /// Removes a C escape sequence, without its backslash, from the start of `text`, and returns its byte.
    char read_escape(std::string_view& text) const {
        constexpr std::string_view letters = "ntrabfv\\\"";
        constexpr std::string_view bytes = "\n\t\r\a\b\f\v\\\"";
        if (const std::size_t index = letters.find(text.front()); index != std::string_view::npos) {
            text.remove_prefix(1);
            return bytes[index];
        }
        const bool is_hexadecimal = text.starts_with('x');
        const std::string_view digits = is_hexadecimal ? text.substr(1, 2) : text.substr(0, 3);
        unsigned char value = 0;
        const auto [end, error] =
            std::from_chars(digits.data(), digits.data() + digits.size(), value, is_hexadecimal ? 16 : 8);
        if (error != std::errc{}) {
            throw_error(format_text(R"(invalid escape sequence at \{}; write a backslash as \\)", text));
        }
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        return static_cast<char>(value);
    }

    [[noreturn]] void throw_error(std::string_view message) const { throw_po_error(file_name_, line_number_, message); }

    std::string_view file_name_;
    std::size_t line_number_ = 0;
    State state_ = State::initial;
    bool is_next_fuzzy_ = false;
    std::vector<PoEntry> entries_;
    std::string* current_string_ = nullptr;
};

}  // namespace

std::vector<PoEntry> read_po_entries(std::string_view file_name, std::string_view text) {
    return PoReader{file_name}.read_entries(text);
}

void throw_po_error(std::string_view file_name, std::size_t line_number, std::string_view message) {
    throw Error{format_text("{}:{}: {}", file_name, line_number, message)};
}

}  // namespace pinwheel
