#include <algorithm>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/views/string_table.hpp>
#include <span>
#include "core/format.hpp"
#include "views/translation/message_catalog.hpp"
#include "views/translation/placeholders.hpp"

namespace pinwheel {
namespace {

/// `language` in lower case and with hyphens, followed by its parents: "zh-hant-tw", "zh-hant", "zh".
std::vector<std::string> get_lookup_tags(Name language) {
    std::string tag = language.text();
    for (char& character : tag) {
        const bool is_upper_case = character >= 'A' && character <= 'Z';
        character = character == '_' ? '-' : is_upper_case ? static_cast<char>(character - 'A' + 'a') : character;
    }
    std::vector<std::string> tags{tag};
    for (std::size_t hyphen = tag.rfind('-'); hyphen != std::string::npos; hyphen = tag.rfind('-')) {
        tag.resize(hyphen);
        tags.push_back(tag);
    }
    return tags;
}

}  // namespace

struct StringTable::Catalogs {
    struct Language {
        Name name;
        std::string tag;
        MessageCatalog catalog;
    };
    struct Request {
        std::string_view context;
        std::string_view id;
        std::string_view untranslated_text;
        std::uint64_t count = 1;
        std::span<const MessageArgument> arguments;
    };

    /// The indices of `language` and of its parents, for those that are in `languages`.
    [[nodiscard]] std::vector<std::size_t> find_indices(Name language) const {
        std::vector<std::size_t> indices;
        for (const std::string& tag : get_lookup_tags(language)) {
            if (const auto found = std::ranges::find(languages, tag, &Language::tag); found != languages.end()) {
                indices.push_back(static_cast<std::size_t>(found - languages.begin()));
            }
        }
        return indices;
    }

    [[nodiscard]] bool has_exact_language(Name language) const {
        return std::ranges::contains(languages, get_lookup_tags(language).front(), &Language::tag);
    }

    [[nodiscard]] std::string format_message(std::span<const std::size_t> search_order, const Request& request) const {
        const MessageCatalog* catalog = nullptr;
        std::optional<MessageCatalog::Translation> translation;
        for (std::size_t index = 0; !translation && index < search_order.size(); ++index) {
            catalog = &languages[search_order[index]].catalog;
            translation = catalog->find_translation(request.context, request.id, request.count);
        }
        const std::string_view text = translation ? translation->text : request.untranslated_text;
        return replace_placeholders(text, [&](std::string_view name) {
            std::vector<std::string> names;
            for (const MessageArgument& argument : request.arguments) {
                if (argument.name == name) {
                    return argument.value;
                }
                names.push_back(argument.name);
            }
            const std::string message =
                format_text("the message \"{}\" has no argument for {{{}}}; its arguments are: {}", request.id, name,
                            list_choices(std::move(names)));
            if (translation) {
                throw_po_error(catalog->get_file_name(), translation->line_number, message);
            }
            throw Error{message};
        });
    }

    std::vector<Language> languages;
    Name fallback_language;
};

StringTable::StringTable(const std::vector<LanguageAsset>& languages, Name fallback_language) {
    const auto catalogs = std::make_shared<Catalogs>();
    catalogs->fallback_language = fallback_language;
    for (const LanguageAsset& entry : languages) {
        if (catalogs->has_exact_language(entry.language)) {
            throw Error{format_text(R"(the language "{}" is listed twice, the second time with "{}")",
                                    entry.language.text(), entry.asset.text())};
        }
        catalogs->languages.push_back({entry.language, get_lookup_tags(entry.language).front(),
                                       MessageCatalog{entry.asset.text(), asset(entry.asset.text())}});
    }
    if (!catalogs->has_exact_language(fallback_language)) {
        catalogs->languages.insert(catalogs->languages.begin(),
                                   {fallback_language, get_lookup_tags(fallback_language).front(), {}});
    }
    catalogs_ = catalogs;
    set_language(fallback_language);
}

void StringTable::set_language(Name language) {
    std::vector<std::size_t> indices = catalogs_->find_indices(language);
    if (indices.empty()) {
        std::vector<std::string> names;
        for (const Name name : get_languages()) {
            names.push_back(name.text());
        }
        throw Error{format_text("unknown language \"{}\"; the string table has: {}", language.text(),
                                list_choices(std::move(names)))};
    }
    for (const std::size_t index : catalogs_->find_indices(catalogs_->fallback_language)) {
        indices.push_back(index);
    }
    search_order_ = std::move(indices);
    language_ = language;
}

bool StringTable::has_language(Name language) const {
    return !catalogs_->find_indices(language).empty();
}

std::vector<Name> StringTable::get_languages() const {
    std::vector<Name> names;
    for (const Catalogs::Language& language : catalogs_->languages) {
        names.push_back(language.name);
    }
    return names;
}

std::string StringTable::translate_in_context(std::string_view context, std::string_view id,
                                              MessageArguments arguments) const {
    return catalogs_->format_message(search_order_, {context, id, id, 1, arguments});
}

std::string StringTable::translate_plural_in_context(std::string_view context, std::string_view id,
                                                     std::string_view plural_id, std::int64_t count,
                                                     MessageArguments arguments) const {
    const auto magnitude = count < 0 ? 0 - static_cast<std::uint64_t>(count) : static_cast<std::uint64_t>(count);
    std::vector<MessageArgument> all_arguments{arguments};
    all_arguments.emplace_back("count", count);
    return catalogs_->format_message(search_order_,
                                     {context, id, magnitude == 1 ? id : plural_id, magnitude, all_arguments});
}

std::string_view StringTable::find_text(std::string_view id) const {
    for (const std::size_t index : search_order_) {
        if (const auto translation = catalogs_->languages[index].catalog.find_translation({}, id, 1)) {
            return translation->text;
        }
    }
    return id;
}

}  // namespace pinwheel
