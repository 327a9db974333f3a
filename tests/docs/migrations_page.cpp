// The code in docs/migrations.md.

#include <pinwheel/pinwheel.hpp>

namespace migrations_page {

namespace pw = pinwheel;

// clang-format off
enum class Item { arrow, gold, potion };
struct Bag {
    pw::EnumArray<Item, int> counts;
};
PINWHEEL_DESCRIBE(Bag, counts)

enum class Chunk { header = 0x48454144, body = 0x424F4459 };
PINWHEEL_DESCRIBE_ENUM(Chunk, header, body)

void add_migrations(pw::Game& game) {
    game.renamed("Hp", "Health");
    game.renamed("Health.hp", "Health.points");
    game.removed("Mana");

    game.renamed("Chest.counts[gold, potion]", "Chest.counts[arrow, gold, potion]");
    game.renamed("Scores.best[0..9]", "Scores.best[0..19]");   // ten more at the end
}
// clang-format on

}  // namespace migrations_page
