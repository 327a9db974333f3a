#include "views/translation/message_catalog.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <set>
#include "core/format.hpp"
#include "views/translation/placeholders.hpp"

namespace pinwheel {
namespace {

bool is_translated(const PoEntry& entry) {
    return !entry.is_fuzzy &&
           std::ranges::any_of(entry.translations, [](const std::string& text) { return !text.empty(); });
}

std::set<std::string> find_placeholder_names(std::string_view text) {
    std::set<std::string> names;
    replace_placeholders(text, [&](std::string_view name) { return *names.emplace(name).first; });
    return names;
}

}  // namespace

MessageCatalog::MessageCatalog(std::string_view file_name, std::string_view text) : file_name_{file_name} {
    const std::vector<PoEntry> entries = read_po_entries(file_name, text);
    if (entries.empty()) {
        throw_po_error(file_name_, 1, "the file has no header and no messages");
    }
    for (const PoEntry& entry : entries) {
        if (const auto [previous, is_new] = entries_.try_emplace({entry.context, entry.id}, entry); !is_new) {
            throw_po_error(file_name_, entry.line_number,
                           format_text("the message \"{}\" is already translated on line {}", entry.id,
                                       previous->second.line_number));
        }
    }
    for (const PoEntry& entry : entries) {
        if (is_translated(entry)) {
            check_plural_forms(entry);
            check_placeholders(entry);
        }
    }
}

std::optional<MessageCatalog::Translation> MessageCatalog::find_translation(std::string_view context,
                                                                            std::string_view id,
                                                                            std::uint64_t count) const {
    const auto found = entries_.find({std::string{context}, std::string{id}});
    if (id.empty() || found == entries_.end() || !is_translated(found->second)) {
        return {};
    }
    const PoEntry& entry = found->second;
    const std::string& text =
        entry.translations[entry.plural_id && plural_rule_ ? plural_rule_->select_form(count) : 0];
    return text.empty() ? std::nullopt : std::optional{Translation{text, entry.line_number}};
}

// The rule is parsed on first use, because a template's header has "nplurals=INTEGER" until a translator sets it.
void MessageCatalog::check_plural_forms(const PoEntry& entry) {
    if (!entry.plural_id) {
        return;
    }
    if (!plural_rule_) {
        constexpr std::string_view field_name = "Plural-Forms:";
        const auto header = entries_.find({});
        const std::string_view fields =
            header != entries_.end() ? std::string_view{header->second.translations.front()} : std::string_view{};
        const std::size_t offset = fields.find(field_name);
        if (offset == std::string_view::npos) {
            throw_po_error(
                file_name_, entry.line_number,
                format_text("the message \"{}\" has plural forms, but the header has no Plural-Forms field", entry.id));
        }
        const std::string_view value = fields.substr(offset + field_name.size());
        try {
            plural_rule_.emplace(value.substr(0, value.find('\n')));
        } catch (const Error& error) {
            throw_po_error(file_name_, header->second.line_number, error.what());
        }
    }
    if (entry.translations.size() != plural_rule_->get_form_count()) {
        throw_po_error(file_name_, entry.line_number,
                       format_text("the message \"{}\" has {} plural forms, but nplurals is {}", entry.id,
                                   entry.translations.size(), plural_rule_->get_form_count()));
    }
}

void MessageCatalog::check_placeholders(const PoEntry& entry) const {
    std::set<std::string> valid_names = find_placeholder_names(entry.id);
    valid_names.merge(find_placeholder_names(entry.plural_id.value_or("")));
    if (valid_names.empty()) {  // The id may be a key, such as "menu.greeting", which does not list the arguments.
        return;
    }
    if (entry.plural_id) {
        valid_names.insert("count");
    }
    for (const std::string& translation : entry.translations) {
        for (const std::string& name : find_placeholder_names(translation)) {
            if (!valid_names.contains(name)) {
                throw_po_error(file_name_, entry.line_number,
                               format_text("the message \"{}\" has no placeholder {{{}}}; it has: {}", entry.id, name,
                                           list_choices({valid_names.begin(), valid_names.end()})));
            }
        }
    }
}

}  // namespace pinwheel
