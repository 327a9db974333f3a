#include "views/tools/value_text.hpp"
#include <algorithm>
#include <pinwheel/reflection/grid.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

std::string format_real(ValueRef value) {
    return format_text("{:.5g}", value.as<float>() != nullptr ? *value.as<float>() : *value.as<double>());
}

void append_value(std::string& output, ValueRef value, std::size_t max_bytes);

void append_fields(std::string& output, ValueRef record, std::size_t max_bytes) {
    for (const Member& member : record.type().members) {
        output += &member == record.type().members.data() ? "" : ", ";
        (output += member.name) += ' ';
        append_value(output, record.field(member), max_bytes);
    }
}

void append_elements(std::string& output, ValueRef container, std::size_t max_bytes) {
    const Elements& elements = container.type().elements;
    const bool variant = container.type().kind == Kind::variant;
    const Type& element = elements.type(variant ? elements.size(container.bytes()) : 0);
    output += variant ? element.name : "";
    bool first = true;
    elements.visit(container.bytes(), [&](const std::byte* item) {
        if (output.size() <= max_bytes) {
            output += std::exchange(first, false) ? "" : ", ";
            append_value(output, {element, item}, max_bytes);
        }
    });
}

void append_value(std::string& output, ValueRef value, std::size_t max_bytes) {
    if (output.size() > max_bytes) {
        return;
    }
    const Type& type = value.type();
    if (type.kind == Kind::record) {
        output += '(';
        append_fields(output, value, max_bytes);
        output += ')';
    } else if (type.kind == Kind::list || type.kind == Kind::array) {
        output += '[';
        append_elements(output, value, max_bytes);
        output += ']';
    } else if (type.kind == Kind::optional && type.elements.size(value.bytes()) == 0) {
        output += "none";
    } else if (type.kind == Kind::optional || type.kind == Kind::variant) {
        append_elements(output, value, max_bytes);
    } else if (type.kind == Kind::grid) {
        const auto& grid = detail::as<detail::GridPages>(value.bytes());
        output += format_text("grid {}x{}", grid.width(), grid.height());
    } else if (!value.enumerator().empty()) {
        output += value.enumerator();
    } else if (type.kind == Kind::entity) {
        output += to_string(*value.as<Entity>());
    } else {
        output += type.kind == Kind::real ? format_real(value) : value.json();
    }
}

}  // namespace

std::string format_fields(ValueRef record, std::size_t max_bytes) {
    std::string output;
    append_fields(output, record, max_bytes);
    return output;
}

std::vector<std::string> format_record_lines(ValueRef record, std::size_t column_count) {
    std::vector<std::string> lines{std::string{record.name()}};
    for (const Member& member : record.type().members) {
        std::string field = format_text("{} ", member.name);
        append_value(field, record.field(member), column_count);
        if (lines.back().size() + 2 + field.size() > column_count) {
            lines.emplace_back();
        }
        lines.back() = truncate_text(format_text("{}  {}", lines.back(), field), column_count);
    }
    return lines;
}

std::string truncate_text(std::string text, std::size_t column_count) {
    if (text.size() > column_count) {
        std::size_t end = std::max<std::size_t>(column_count, 2) - 2;
        while (end > 0 && (text[end] & 0xC0) == 0x80) {  // Inside a UTF-8 character.
            --end;
        }
        text.resize(end);
        text += "..";
    }
    return text;
}

}  // namespace pinwheel
