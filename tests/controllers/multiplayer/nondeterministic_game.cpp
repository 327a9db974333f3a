// A nondeterministic game: on tick 40, a rule stores the process id in the world.

#include <unistd.h>
#include <pinwheel/app/app.hpp>
#include "test_game.hpp"

namespace pw = pinwheel;

int main(int argc, char** argv) {
    pw::Game game = test_game::make_game("nondeterministic");
    game.on<pw::Tick>([](pw::World& world) {
        if (world.tick() == 40) {
            world.get<test_game::Pawn>(world.first<test_game::Pawn>()).steps = getpid();
        }
    });
    return pw::App{game}.run(argc, argv);
}
