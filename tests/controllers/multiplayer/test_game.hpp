#pragma once

// A small game whose hash depends on every command and on the order of the commands.

#include <pinwheel/core/random.hpp>
#include <pinwheel/model/game.hpp>

namespace test_game {

namespace pw = pinwheel;

/// Each player numbers these from 1, so that the rules detect a lost or duplicated command.
struct Note {
    int number = 0;
    pw::Name tag{};
    int player = 0;
};
PINWHEEL_DESCRIBE(Note, number, tag, player)

struct Pawn {
    int player = 0;
    int steps = 0;
    int last_note = 0;
};
PINWHEEL_DESCRIBE(Pawn, player, steps, last_note)

struct Counters {
    std::uint64_t checksum = 0;
    int notes = 0;
    int out_of_order_count = 0;
    int beeps = 0;
};
PINWHEEL_DESCRIBE(Counters, checksum, notes, out_of_order_count, beeps)

struct Beeped {
    int player = 0;
};
PINWHEEL_DESCRIBE(Beeped, player)

inline void remove_pawn(pw::World& world, const pw::Left& left) {
    world.each([&](pw::Entity entity, const Pawn& pawn) {
        if (pawn.player == left.player) {
            world.destroy(entity);
        }
    });
}

inline void handle_note(pw::World& world, const Note& note) {
    auto& counters = world.resource<Counters>();
    ++counters.notes;
    counters.checksum = counters.checksum * 31 + (world.random().next() >> note.player);
    world.each([&](Pawn& pawn) {
        if (pawn.player == note.player && std::exchange(pawn.last_note, note.number) != note.number - 1) {
            ++counters.out_of_order_count;
        }
    });
}

inline void handle_beep(pw::World& world, const pw::Pressed& pressed) {
    ++world.resource<Counters>().beeps;
    world.emit(Beeped{pressed.player});
}

inline void move_pawns(pw::World& world) {
    world.each([&](Pawn& pawn) { pawn.steps += world.input(pawn.player).held("walk") ? 1 : 0; });
}

inline pw::Game make_game(std::string name = "test_game") {
    pw::Game game{std::move(name), {100, 100}};
    game.actions({"walk", "beep"});
    game.accept<Note>();
    game.on<pw::Joined>([](pw::World& world, const pw::Joined& joined) { world.spawn(Pawn{joined.player}); });
    game.on<pw::Left>(remove_pawn);
    game.on<Note>(handle_note);
    game.on_press("beep", handle_beep);
    game.on<pw::Tick>(move_pawns);
    return game;
}

}  // namespace test_game
