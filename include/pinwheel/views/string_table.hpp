#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <pinwheel/core/name.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pinwheel {

/// The value of the placeholder `{name}` in a message. It is inserted as it is, so it may contain braces.
struct MessageArgument {
    MessageArgument(std::string_view placeholder, std::string_view text) : name{placeholder}, value{text} {}
    template <std::integral Integer>
    MessageArgument(std::string_view placeholder, Integer number) : name{placeholder}, value{std::to_string(number)} {}

    std::string name;
    std::string value;
};

using MessageArguments = std::initializer_list<MessageArgument>;

/// The messages of one language.
struct LanguageAsset {
    Name language{};  ///< A tag such as "de" or "pt-BR". Case is ignored, and "_" equals "-".
    Name asset{};     ///< A gettext PO file in UTF-8.
};

/// Translates messages for views. Rules must not use it, because the language differs between machines and replays.
///
/// A message is looked up in the current language, then in its parent ("pt" for "pt-BR"), then in the fallback
/// language. If none has it, its id is the text. In the result, `{name}` is replaced by the argument of that name, and
/// `{{` and `}}` by one brace. Each `translate` function throws `Error` if a placeholder has no argument.
class StringTable {
public:
    /// Reads every file, and selects `fallback_language`, which needs no file if the ids are written in it. Throws
    /// `Error`, with the file and line, if a file is missing or invalid, or if a language is listed twice.
    explicit StringTable(const std::vector<LanguageAsset>& languages, Name fallback_language = "en");

    /// Selects the language of later calls. Throws `Error` unless `has_language(language)`.
    void set_language(Name language);
    [[nodiscard]] Name get_language() const { return language_; }
    /// Whether `language` or a parent of it has a file or is the fallback language.
    [[nodiscard]] bool has_language(Name language) const;
    /// The languages in the order given, preceded by the fallback language if that has no file.
    [[nodiscard]] std::vector<Name> get_languages() const;

    /// The text of the message `id`.
    [[nodiscard]] std::string translate(std::string_view id, MessageArguments arguments = {}) const {
        return translate_in_context({}, id, arguments);
    }
    /// The plural form of the message `id` for the magnitude of `count`, which is also the argument `{count}`. An
    /// untranslated message is `id` if that magnitude is 1, and otherwise `plural_id`.
    [[nodiscard]] std::string translate_plural(std::string_view id, std::string_view plural_id, std::int64_t count,
                                               MessageArguments arguments = {}) const {
        return translate_plural_in_context({}, id, plural_id, count, arguments);
    }
    /// As above, for the message whose `msgctxt` is `context`, which distinguishes messages with equal ids.
    [[nodiscard]] std::string translate_in_context(std::string_view context, std::string_view id,
                                                   MessageArguments arguments = {}) const;
    [[nodiscard]] std::string translate_plural_in_context(std::string_view context, std::string_view id,
                                                          std::string_view plural_id, std::int64_t count,
                                                          MessageArguments arguments = {}) const;
    /// The text of the message `id` with its braces unchanged, or else `id`. It accepts any text, and never throws.
    [[nodiscard]] std::string_view find_text(std::string_view id) const;

private:
    struct Catalogs;

    std::shared_ptr<const Catalogs> catalogs_;
    Name language_;
    std::vector<std::size_t> search_order_;  // Indices of catalogs.
};

}  // namespace pinwheel
