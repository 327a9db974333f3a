#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <pinwheel/reflection/grid.hpp>
#include "reflection/json.hpp"

// This writes text directly. A document tree would take many times the memory of a large world, and would print
// a float with a double's digits.
namespace pinwheel {
namespace {

using detail::as;

/// Buffers its output, because appending single characters to a std::string is slow.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_{out} {}

    void write_value(ValueRef content);

    void write_text(std::string_view content) {
        if (std::ranges::all_of(content, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
            write_quoted(content);
        } else {
            put(nlohmann::json(content).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
        }
    }

    void flush() { out_.append(buffer_.data(), std::exchange(used_, 0)); }

private:
    char* reserve_bytes(std::size_t size) {
        if (used_ + size > buffer_.size()) {
            flush();
        }
        return &buffer_[used_];
    }

    void put(char symbol) {
        *reserve_bytes(1) = symbol;
        ++used_;
    }

    void put(std::string_view symbols) {
        if (symbols.size() >= buffer_.size()) {
            flush();
            out_ += symbols;
        } else {
            char* const to = reserve_bytes(symbols.size() + 1);
            used_ += symbols.copy(to, symbols.size());
        }
    }

    void write_quoted(std::string_view plain) {
        put('"');
        put(plain);
        put('"');
    }

    // Each item is followed by a comma, which is still in the buffer. This removes the last one.
    void drop_comma() { used_ -= buffer_[used_ - 1] == ',' ? 1 : 0; }

    template <class T>
    void write_number(T content) {
        if constexpr (std::is_floating_point_v<T>) {
            if (!std::isfinite(content)) {
                return write_quoted(std::isnan(content) ? "NaN" : content > 0 ? "Infinity" : "-Infinity");
            }
        }
        constexpr std::size_t max_number_length = 32;
        char* const first = reserve_bytes(max_number_length);
        char* const end = std::to_chars(first, first + max_number_length, content).ptr;
        used_ += static_cast<std::size_t>(end - first);
        if (std::is_floating_point_v<T> && std::none_of(first, end, [](char c) { return c == '.' || c == 'e'; })) {
            put(".0");
        }
    }

    template <class T>
    void write_number_at(const std::byte* source) {
        T content{};
        std::memcpy(&content, source, sizeof content);
        write_number(content);
    }

    template <class... Ts>
    void write_sized_number(ValueRef content) {
        ((content.type().size == sizeof(Ts) ? write_number_at<Ts>(content.bytes()) : void()), ...);
    }

    void write_record(ValueRef content) {
        put('{');
        for (const Member& member : content.type().members) {
            write_quoted(member.name);
            put(':');
            write_value(content.field(member));
            put(',');
        }
        drop_comma();
        put('}');
    }

    void write_elements(ValueRef container, const Type& element) {
        container.type().elements.visit(container.bytes(), [this, &element](const std::byte* each) {
            write_value({element, each});
            put(',');
        });
        drop_comma();
    }

    void write_enum_array(ValueRef array) {
        const Elements& access = array.type().elements;
        const Type& element = access.type(0);
        put('{');
        for (std::uint64_t index = 0; index < access.extent; ++index) {
            const std::string_view name = ValueRef{*access.index_type, detail::bytes_of(index)}.enumerator();
            write_text(name.empty() ? std::to_string(index) : name);
            put(':');
            write_value({element, array.bytes() + index * element.size});
            put(',');
        }
        drop_comma();
        put('}');
    }

    void write_grid(const detail::GridPages& cells, const Type& cell) {
        put(R"({"width":)");
        write_number(cells.width());
        put(R"(,"height":)");
        write_number(cells.height());
        put(R"(,"cells":[)");
        for (const auto& page : cells.pages()) {
            for (std::size_t at = 0; at < page->bytes.size(); at += cell.size) {
                write_value({cell, &page->bytes[at]});
                put(',');
            }
        }
        drop_comma();
        put("]}");
    }

    std::string& out_;
    std::size_t used_ = 0;
    std::array<char, 1024> buffer_;
};

void JsonWriter::write_value(ValueRef content) {
    const Type& type = content.type();
    const std::byte* bytes = content.bytes();
    if (const std::string_view name = type.enumerators.empty() ? "" : content.enumerator(); !name.empty()) {
        return write_text(name);
    }
    switch (type.kind) {
        case Kind::boolean:
            return as<bool>(bytes) ? put("true") : put("false");
        case Kind::signed_integer:
            return write_sized_number<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(content);
        case Kind::unsigned_integer:
            return write_sized_number<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(content);
        case Kind::real:
            return write_sized_number<float, double>(content);
        case Kind::string:
            return write_text(as<std::string>(bytes));
        case Kind::name:
            return write_text(as<Name>(bytes).text());
        case Kind::entity:
            return as<Entity>(bytes) ? write_quoted(to_string(as<Entity>(bytes))) : put("null");
        case Kind::opaque:
        case Kind::record:
            return write_record(content);
        case Kind::list:
        case Kind::array:
            if (type.elements.index_type != nullptr) {
                return write_enum_array(content);
            }
            put('[');
            write_elements(content, type.elements.type(0));
            return put(']');
        case Kind::optional:
            return type.elements.size(bytes) == 0 ? put("null") : write_elements(content, type.elements.type(0));
        case Kind::variant:
            put(R"({"index":)");
            write_number(type.elements.size(bytes));
            put(R"(,"value":)");
            write_elements(content, type.elements.type(type.elements.size(bytes)));
            return put('}');
        case Kind::grid:
            return write_grid(as<detail::GridPages>(bytes), type.elements.type(0));
    }
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
    JsonWriter writer{out};
    writer.write_text(text);
    writer.flush();
}

void append_json(std::string& out, ValueRef value) {
    JsonWriter writer{out};
    writer.write_value(value);
    writer.flush();
}

std::string detail::format_value(const Type& type, const std::byte* value) {
    return type.kind == Kind::name     ? as<Name>(value).text()
           : type.kind == Kind::entity ? to_string(as<Entity>(value))
                                       : ValueRef{type, value}.json();
}

std::string ValueRef::json() const {
    std::string out;
    append_json(out, *this);
    return out;
}

}  // namespace pinwheel
