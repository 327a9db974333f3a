#include "platform/output_file.hpp"
#include <algorithm>
#include <map>
#include <mutex>
#include "core/format.hpp"

namespace pinwheel {
namespace {

namespace fs = std::filesystem;

/// The resolved path of each input, with its modification time. A file that has changed since is no longer that input.
struct InputRegistry {
    std::mutex mutex;
    std::map<fs::path, fs::file_time_type> write_times;
};

// Never destroyed, as an output may be written while the process exits.
InputRegistry& get_input_registry() {
    static InputRegistry& registry = *new InputRegistry;
    return registry;
}

bool is_input(const fs::path& resolved_path) {
    InputRegistry& registry = get_input_registry();
    const std::lock_guard lock{registry.mutex};
    const auto found = registry.write_times.find(resolved_path);
    std::error_code error;
    return found != registry.write_times.end() && found->second == fs::last_write_time(resolved_path, error) && !error;
}

/// Enough for several rows of the widest tile map.
constexpr std::size_t inspected_byte_count = std::size_t{1} << 16;

std::string read_prefix(const std::string& path) {
    return NativeFile::open_for_reading(path).read_at(0, inspected_byte_count);
}

bool is_printable_text(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\r'; });
}

bool is_tile_text(std::string_view text, std::string_view alphabet) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    if (text.find_first_not_of(std::string{alphabet} + " \t\r\n") == std::string_view::npos) {
        return true;
    }
    const std::size_t row_size = text.find('\n') + 1;
    if (row_size == 0 || text.size() < 2 * row_size || !is_printable_text(text)) {
        return false;
    }
    for (std::size_t index = 0; index < text.size(); ++index) {
        if ((text[index] == '\n') != ((index + 1) % row_size == 0)) {
            return false;
        }
    }
    return true;
}

bool matches_kind(std::string_view prefix, const OutputKind& kind) {
    if (kind.signature.empty()) {
        return is_tile_text(prefix, kind.alphabet);
    }
    return kind.signature.starts_with(prefix.substr(0, kind.signature.size()));
}

[[noreturn]] void throw_kind_mismatch(const std::string& path, std::string_view prefix, const OutputKind& kind) {
    std::string actual = "an existing file that is";
    for (const OutputKind& other : {save_output, recording_output, log_output, dump_output, png_output}) {
        if (prefix.starts_with(other.signature)) {
            actual = format_text("a {},", other.name);
        }
    }
    throw_file_error("write", path,
                     format_text("it is {} not a {}; choose another path, or delete it first", actual, kind.name));
}

/// Throws unless `kind` may replace the file at `path`. Returns whether that file has any content.
bool check_replaceable(const std::string& path, const OutputKind& kind) {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) {
        return false;
    }
    check_write_access(path);
    if (is_file_in_use(path)) {
        throw_file_error("write", path, "it is in use by a running program");
    }
    if (kind.replaces_any_file) {
        return true;
    }
    const bool was_read = is_input(resolve_path(path));
    if (was_read && !kind.is_editable) {
        throw_file_error("write", path, "it is an input of this program; choose another path");
    }
    const std::string prefix = read_prefix(path);
    const bool is_edited_text = was_read && kind.signature.empty() && is_printable_text(prefix);
    if (!is_edited_text && !matches_kind(prefix, kind)) {
        throw_kind_mismatch(path, prefix, kind);
    }
    return !prefix.empty();
}

/// TARGET.bak. A name that would be too long for the file system is shortened, and a hash keeps it distinct.
fs::path get_backup_path(const fs::path& target) {
    constexpr std::size_t max_name_size = 255;
    const std::string name = target.filename().string();
    std::string backup_name = name + ".bak";
    if (backup_name.size() > max_name_size) {
        const std::string suffix = format_text("-{:016x}.bak", std::hash<std::string>{}(name));
        std::size_t size = max_name_size - suffix.size();
        while (size > 0 && (name[size] & 0xC0) == 0x80) {  // A UTF-8 continuation byte.
            --size;
        }
        backup_name = name.substr(0, size) + suffix;
    }
    return target.parent_path() / backup_name;
}

/// Throws unless `kind` may replace the file at `path`. Returns the path at which to keep that file, if any.
std::optional<fs::path> plan_replacement(const std::string& path, const OutputKind& kind) {
    const fs::path target = resolve_path(path);
    if (!check_replaceable(path, kind) || !(kind.keeps_backup || (kind.is_editable && is_input(target)))) {
        return std::nullopt;
    }
    const fs::path backup_path = get_backup_path(target);
    if (is_input(backup_path)) {
        return std::nullopt;  // The user is recovering from the backup, so it is the one to keep.
    }
    if (!kind.signature.empty()) {
        check_replaceable(backup_path.string(), kind);
    }
    return backup_path;
}

/// `target` exists throughout, so a kill cannot leave it missing.
void create_backup(const fs::path& target, const fs::path& backup_path) {
    std::error_code error;
    fs::remove(backup_path, error);
    fs::create_hard_link(target, backup_path, error);
    if (error) {
        fs::copy_file(target, backup_path, error);
    }
    if (error) {
        throw_file_error("write", backup_path.string(), error.message());
    }
}

NativeFile open_checked(const std::string& path, const OutputKind& kind) {
    if (is_stream(path)) {
        check_write_access(path);
        return NativeFile::open_stream(path);
    }
    plan_replacement(path, kind);
    return kind.is_written_in_place ? NativeFile::open_truncated(path) : NativeFile::create_replacement(path);
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const OutputKind& kind)
    : path_{path},
      kind_{kind},
      is_replacement_{!kind.is_written_in_place && !is_stream(path)},
      file_{open_checked(path, kind)} {}

void OutputFile::lock() {
    if (is_replacement_) {
        file_.lock_path();
    }
}

void OutputFile::commit() {
    if (!is_replacement_) {
        return;
    }
    file_.sync();
    file_.lock_path();
    // Another process may have written the path since the constructor checked it.
    if (const std::optional<fs::path> backup_path = plan_replacement(path_, kind_)) {
        create_backup(resolve_path(path_), *backup_path);
    }
    file_.publish();
}

void OutputFile::commit_and_keep_open() {
    if (is_replacement_) {
        file_.mark_in_use();
    }
    commit();
}

std::string OutputFile::read_content() const {
    if (!is_replacement_) {
        throw_file_error("read", path_, "it is a stream, which cannot be read back");
    }
    return file_.read_at(0, file_.get_size().value_or(0));
}

void write_output(const std::string& path, const OutputKind& kind, std::string_view content) {
    OutputFile file{path, kind};
    file.write(content);
    file.commit();
}

void check_output(const std::string& path, const OutputKind& kind) {
    if (is_stream(path)) {
        check_write_access(path);
        return;
    }
    plan_replacement(path, kind);
    if (std::error_code ignored; !kind.is_written_in_place || !fs::exists(path, ignored)) {
        NativeFile::create_replacement(path);
    }
}

void register_input(const std::string& path) {
    const fs::path resolved_path = resolve_path(path);
    std::error_code error;
    if (const fs::file_time_type write_time = fs::last_write_time(resolved_path, error); !error) {
        InputRegistry& registry = get_input_registry();
        const std::lock_guard lock{registry.mutex};
        registry.write_times.insert_or_assign(resolved_path, write_time);
    }
}

}  // namespace pinwheel
