#pragma once

#include <map>
#include "views/translation/plural_rule.hpp"
#include "views/translation/po_reader.hpp"

namespace pinwheel {

/// The validated messages of one PO file.
class MessageCatalog {
public:
    struct Translation {
        std::string_view text;
        std::size_t line_number = 0;
    };

    /// A catalog with no messages.
    MessageCatalog() = default;
    /// Parses `text`. Throws `Error` with `file_name` and the line if it is invalid.
    MessageCatalog(std::string_view file_name, std::string_view text);

    /// The form of a message for `count`. Empty if the message is absent, untranslated or marked fuzzy.
    [[nodiscard]] std::optional<Translation> find_translation(std::string_view context, std::string_view id,
                                                              std::uint64_t count) const;
    [[nodiscard]] const std::string& get_file_name() const { return file_name_; }

private:
    void check_plural_forms(const PoEntry& entry);
    void check_placeholders(const PoEntry& entry) const;

    std::string file_name_;
    std::map<std::pair<std::string, std::string>, PoEntry> entries_;  // By context and id.
    std::optional<PluralRule> plural_rule_;
};

}  // namespace pinwheel
