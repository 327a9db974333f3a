// A libFuzzer target for PO files, their plural rules and their placeholders. Invalid input must throw pinwheel::Error.

#include <cstdint>
#include <pinwheel/core/error.hpp>
#include "views/translation/message_catalog.hpp"
#include "views/translation/placeholders.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace pw = pinwheel;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    try {
        const pw::MessageCatalog catalog{"fuzz.po", text};
        for (const pw::PoEntry& entry : pw::read_po_entries("fuzz.po", text)) {
            for (const std::uint64_t count : {std::uint64_t{1}, std::uint64_t{1001}, UINT64_MAX}) {
                if (const auto translation = catalog.find_translation(entry.context, entry.id, count)) {
                    pw::replace_placeholders(translation->text,
                                             [](std::string_view name) { return std::string{name}; });
                }
            }
        }
    } catch (const pw::Error&) {
        return 0;
    }
    return 0;
}
