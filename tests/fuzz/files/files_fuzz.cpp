// The libFuzzer target for the reader of saves or, with PINWHEEL_FUZZ_RECORDINGS, of recordings. Each input is read as
// it is, and again with its checksums put right.

#include <cstdlib>
#include <pinwheel/reflection/enum_array.hpp>
#include <pinwheel/state/recording.hpp>
#include "fixtures/pond.hpp"
#include "fixtures/reseal.hpp"
#include "platform/files.hpp"
#include "state/serialization/schema_changes.hpp"

namespace {

namespace pw = pinwheel;

constexpr bool recordings = PINWHEEL_FUZZ_RECORDINGS;
constexpr std::size_t limit = 1 << 18;

// The fixtures have no EnumArray, no flags and no enum in a container, so the corpus also gets a save of these.
enum class OldGem : std::uint8_t { ruby, jade, opal };
enum class Gem : std::int16_t { opal, pearl, ruby };
enum class OldFlags : std::uint8_t { red = 1, green = 2, blue = 4, all = 7 };
enum class Flags : std::uint8_t { blue = 1, red = 2, green = 8, all = 11 };

template <class GemType, class FlagsType, std::size_t slot_count>
struct BasicChest {
    std::array<int, slot_count> slots{};
    pw::EnumArray<GemType, int> gems{};
    std::map<GemType, std::optional<GemType>> trades{};
    std::variant<int, GemType, std::vector<GemType>> choice{};
    FlagsType flags{};
};
using OldChest = BasicChest<OldGem, OldFlags, 2>;
using Chest = BasicChest<Gem, Flags, 3>;
PINWHEEL_DESCRIBE(OldChest, slots, gems, trades, choice, flags)
PINWHEEL_DESCRIBE(Chest, slots, gems, trades, choice, flags)

std::string make_chest_save() {
    pw::World world{pond::game().info()};
    world.spawn(
        OldChest{{1, 2}, {{3, 4, 5}}, {{OldGem::ruby, OldGem::jade}, {OldGem::jade, {}}}, OldGem::opal, OldFlags{5}});
    return pw::encode_save(world.snapshot());
}

// With migrations, so that renaming and skipping are reached.
const std::shared_ptr<const pw::GameInfo>& get_game_info() {
    static const auto info = [] {
        pw::Game pond = pond::game();
        pond.renamed("Frob", "Frog");
        pond.renamed("Frog.y", "Frog.x");
        for (const char* name : {"Wader", "Dairy", "Diary.luck", "Water.depths", "Mark.node"}) {
            pond.removed(name);
        }
        pond.renamed("Chest.slots[a, b]", "Chest.slots[b, c, a]");
        pond.renamed("Chest.gems[ruby, _]", "Chest.gems[ruby]");
        pond.renamed("OldChest", "Chest");
        pond.renamed("OldGem", "Gem");
        pond.renamed("Gem.9", "Gem.opal");
        pond.removed("Gem.jade");
        return pond.info();
    }();
    return info;
}

/// The recording with each chunk sealed again, and the save in each take's first chunk passed through `change`.
std::string rebuild_recording(const std::string& recording, std::string (*change)(const std::string&)) {
    std::string out = recording.substr(0, preamble_size);
    for (std::size_t at = preamble_size; at + chunk_header_size <= recording.size();) {
        const auto size = pw::BinaryReader{std::string_view{recording}.substr(at)}.fixed<std::uint32_t>();
        const std::string content = recording.substr(at + chunk_header_size, size);
        out += sealed(at > preamble_size && content.starts_with('\0') ? '\0' + change(content.substr(1)) : content);
        at += chunk_header_size + size;
    }
    return out;
}

/// An accepted world must be usable, and must survive another save and load.
void check_world(const pw::Snapshot& loaded) {
    pw::World world{get_game_info()};
    world.restore(loaded);
    if (pw::decode_save(pw::encode_save(world.snapshot()), get_game_info()).hash() != loaded.hash()) {
        std::abort();
    }
    world.each([&](pw::Entity frog, const pond::Frog&) { world.destroy(frog); });
    if (world.spawn(pond::Diary{}).slot == pw::Entity::no_slot || world.snapshot().count<pond::Frog>() != 0) {
        std::abort();
    }
}

void decode_input(const std::string& bytes) {
    std::vector<pw::Take> takes;
    try {
        takes = recordings ? pw::decode_recording(bytes, get_game_info(), limit).takes
                           : std::vector<pw::Take>{{pw::decode_save(bytes, get_game_info(), limit), {}, {}}};
    } catch (const pw::Error&) {
        return;
    }
    for (const pw::Take& take : takes) {
        check_world(take.start);
        (void)pw::list_schema_changes(take.start, take.start);
    }
}

}  // namespace

// A last argument that ends in / is the corpus. It gets the fixture, and an unpacked copy that mutations can reach
// into.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::string corpus = (*argv)[*argc - 1];
    const std::string seed =
        pw::read_file(PINWHEEL_FIXTURES + std::string{recordings ? "/format1.rec" : "/format1.sav"});
    if (corpus.ends_with('/')) {
        pw::write_file(corpus + "fixture", seed);
        pw::write_file(corpus + "unpacked", recordings ? rebuild_recording(seed, unpacked) : unpacked(seed));
        const std::string format2 =
            pw::read_file(PINWHEEL_FIXTURES + std::string{recordings ? "/format2.rec" : "/format2.sav"});
        pw::write_file(corpus + "format2", recordings ? rebuild_recording(format2, unpacked) : unpacked(format2));
        if (!recordings) {
            pw::write_file(corpus + "chest", make_chest_save());
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string bytes{data, size};
    decode_input(bytes);
    decode_input(recordings ? rebuild_recording(bytes, resealed) : resealed(bytes));
    return 0;
}
