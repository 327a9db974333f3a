#include "state/serialization/dump.hpp"
#include <algorithm>
#include <functional>
#include "core/format.hpp"
#include "platform/floating_point_environment.hpp"
#include "platform/output_file.hpp"
#include "reflection/json.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t flush_threshold_bytes = std::size_t{1} << 16;

void append_named(std::string& out, ValueRef value) {
    out.append(1, '"').append(value.name()).append("\":");
    append_json(out, value);
}

void append_header(std::string& out, const Snapshot& world) {
    out += R"({"game":)";
    append_json_string(out, world.game().name);
    out += format_text(",\"tick\":{},\"hash\":\"{:016x}\",\n \"resources\":{{", world.tick(), world.hash());
    const char* separator = "\n  ";
    for (const ValueRef resource : world.resources()) {
        out += std::exchange(separator, ",\n  ");
        append_named(out, resource);
    }
    out += "},\n";
}

std::vector<const Type*> list_component_types(const detail::SnapshotData& storage) {
    std::vector<const Type*> types;
    for (const auto& column : storage.columns) {
        if (column && !detail::is_bookkeeping(*column->type)) {
            types.push_back(column->type);
        }
    }
    std::ranges::sort(types, {}, &Type::display_name);
    return types;
}

void encode_dump(const Snapshot& world, const std::function<void(std::string_view)>& sink) {
    const ScopedFloatingPointEnvironment environment;
    std::string out;
    append_header(out, world);
    out += " \"entities\":[";
    const std::vector<const Type*> types = list_component_types(world.storage());
    const char* separator = "\n  ";
    world.each([&](Entity entity) {
        out.append(std::exchange(separator, ",\n  ")).append(R"({"id":")").append(to_string(entity)) += '"';
        for (const Type* type : types) {
            const detail::SnapshotPage* page = world.storage().page(type->number, entity.slot / detail::page_slots);
            if (page != nullptr && page->has(entity.slot)) {
                out += ',';
                append_named(out, {*type, page->value(entity.slot, detail::stride_of(*type))});
            }
        }
        out += '}';
        if (out.size() >= flush_threshold_bytes) {
            sink(out);
            out.clear();
        }
    });
    sink(out + "]}\n");
}

}  // namespace

std::string Snapshot::json() const {
    std::string text;
    encode_dump(*this, [&](std::string_view block) { text += block; });
    return text;
}

void write_dump(const std::string& path, const Snapshot& world) {
    OutputFile file{path, dump_output};
    encode_dump(world, [&](std::string_view block) { file.write(block); });
    file.commit();
}

}  // namespace pinwheel
