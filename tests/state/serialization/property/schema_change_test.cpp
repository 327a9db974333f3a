// Makes random changes to a schema that is built at run time, and checks that a load either keeps the meaning of every
// value or refuses and names a migration. A meaning is made of ids, which a change never alters.

#include <map>
#include <pinwheel/core/random.hpp>
#include <pinwheel/state/save.hpp>
#include "runtime_schema.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(schema_change_test)

namespace {

/// For each field id, the ids and numbers in its value, as pairs. Only a vector's order is significant.
using Meaning = std::vector<std::pair<int, int>>;
using Meanings = std::map<int, Meaning>;

template <class T>
void shuffle(std::vector<T>& items, pw::Random& random) {
    for (int index = static_cast<int>(items.size()) - 1; index > 0; --index) {
        std::swap(items[static_cast<std::size_t>(index)], items[static_cast<std::size_t>(random.integer(0, index))]);
    }
}

/// Generates one schema, a value of it and a changed schema.
class CaseGenerator {
public:
    explicit CaseGenerator(std::uint64_t seed) : random_{seed}, is_dense_{random_.chance(0.6F)} {
        before.suffix = std::to_string(seed);
        for (int count = random_.integer(2, 5); count > 0; --count) {
            before.enumerators.push_back(make_symbol());
            before.flags.push_back(make_symbol());
        }
        before.alternatives = {0, 1, 2};
        // The first field is never removed, so the enum is always in the schema.
        before.fields.push_back({make_symbol(), Shape::enumerator});
        for (int count = random_.integer(2, 5); count > 0; --count) {
            before.fields.push_back(make_field());
        }
        renumber(before);
        after = before;
        declares_migrations = random_.chance(0.6F);
        for (int count = random_.integer(1, 4); count > 0; --count) {
            apply_random_change();
        }
        renumber(after);
        declare_array_migrations();
    }

    Storage make_value() {
        Storage storage;
        for (std::size_t slot = 0; slot < before.fields.size(); ++slot) {
            fill_slot(storage[slot], before.fields[slot].shape);
        }
        return storage;
    }

    SchemaModel before;
    SchemaModel after;
    bool declares_migrations = false;
    std::vector<pw::Migration> migrations;

private:
    Symbol make_symbol() {
        ++last_id_;
        return {last_id_, "s" + std::to_string(last_id_)};
    }

    FieldModel make_field() {
        const Shape last = is_dense_ ? Shape::enum_array : Shape::variant;
        return {make_symbol(), static_cast<Shape>(random_.integer(0, static_cast<int>(last)))};
    }

    void renumber(SchemaModel& schema) {
        int value = is_dense_ ? -1 : random_.pick(std::vector{-3, 0, 1000});
        for (Symbol& enumerator : schema.enumerators) {
            enumerator.value = value += is_dense_ ? 1 : random_.integer(1, 2);
        }
        for (std::size_t bit = 0; bit < schema.flags.size(); ++bit) {
            schema.flags[bit].value = 1 << bit;
        }
    }

    void declare(const std::string& owner, const std::string& from, const std::string& to) {
        if (declares_migrations) {
            migrations.push_back({owner + "." + from, to.empty() ? "" : owner + "." + to});
        }
    }

    /// Inserts `added`, or removes, renames or reorders elements. The element with `fixed_id` is not removed.
    template <class T>
    void change_list(std::vector<T>& items, T added, const std::string& owner, int fixed_id) {
        const auto position = items.begin() + random_.integer(0, static_cast<int>(items.size()) - 1);
        const int choice = random_.integer(0, 3);
        if (choice == 0 && items.size() < max_length) {
            items.insert(position + random_.integer(0, 1), added);
        } else if (choice == 1 && items.size() > 1 && position->id != fixed_id) {
            declare(owner, position->name, "");
            items.erase(position);
        } else if (choice == 2) {
            declare(owner, position->name, added.name);
            position->name = added.name;
        } else {
            shuffle(items, random_);
        }
    }

    void apply_random_change() {
        const int choice = random_.integer(0, 7);
        if (choice < 3) {
            change_list(after.enumerators, make_symbol(), "Item" + before.suffix, 0);
        } else if (choice == 3) {
            change_list(after.flags, make_symbol(), "Flags" + before.suffix, 0);
        } else if (choice < 6) {
            change_list(after.fields, make_field(), "Old" + before.suffix, before.fields[0].id);
        } else if (choice == 6) {
            std::vector<int> all{0, 1, 2, 3};
            shuffle(all, random_);
            after.alternatives.assign(all.begin(), all.begin() + random_.integer(3, 4));
        } else {
            after.has_narrow_numbers = true;
        }
    }

    void declare_array_migrations() {
        const auto format_labels = [&](const SchemaModel& schema) {
            std::string labels;
            for (const Symbol& enumerator : schema.enumerators) {
                labels += labels.empty() ? "[" : ", ";
                labels += find_symbol(after.enumerators, enumerator.id) ? std::to_string(enumerator.id) : "_";
            }
            return labels + "]";
        };
        for (const FieldModel& field : after.fields) {
            if (field.shape == Shape::array) {
                declare("Old" + before.suffix, field.name + format_labels(before), field.name + format_labels(after));
            }
        }
    }

    void fill_slot(Slot& slot, Shape shape) {
        const auto pick_value = [&] { return random_.pick(before.enumerators).value; };
        slot.scalar = shape == Shape::enumerator ? pick_value()
                      : shape == Shape::flags    ? random_.integer(0, (1 << before.flags.size()) - 1)
                                                 : random_.integer(-140, 140);
        slot.optional = pick_value();
        for (int count = random_.integer(0, 3); count > 0; --count) {
            slot.vector.push_back(pick_value());
            slot.set.insert(pick_value());
            slot.map[pick_value()] = random_.integer(1, 999);
        }
        std::ranges::generate(slot.array, [&] { return random_.integer(1, 999); });
        const int number = random_.integer(1, 999);
        pw::type_of<Slot::Variant>().elements.fill(pw::detail::bytes_of(slot.variant),
                                                   static_cast<std::size_t>(random_.integer(0, 2)),
                                                   [&](std::byte* item) { pw::detail::as<int>(item) = number; });
    }

    pw::Random random_;
    bool is_dense_;
    int last_id_ = 0;
};

Meaning get_meaning(const SchemaModel& schema, const Slot& slot, Shape shape) {
    const auto get_id = [&](int value) {
        const auto found = std::ranges::find(schema.enumerators, value, &Symbol::value);
        return found != schema.enumerators.end() ? found->id : -1;
    };
    Meaning meaning;
    switch (shape) {
        case Shape::number:
            return {{0, schema.has_narrow_numbers ? static_cast<std::int8_t>(slot.scalar) : slot.scalar}};
        case Shape::enumerator:
            return slot.scalar == default_scalar ? Meaning{} : Meaning{{get_id(slot.scalar), 0}};
        case Shape::optional:
            return slot.optional ? Meaning{{get_id(*slot.optional), 0}} : Meaning{};
        case Shape::variant:
            return {{0, 1000 * schema.alternatives.at(slot.variant.index()) +
                            std::visit([](int number) { return number; }, slot.variant)}};
        case Shape::flags:
            for (std::size_t bit = 0; bit < 32 && slot.scalar != default_scalar; ++bit) {
                if ((slot.scalar >> bit & 1) != 0) {
                    meaning.emplace_back(bit < schema.flags.size() ? schema.flags[bit].id : -1, 0);
                }
            }
            break;
        case Shape::vector:
            for (const int value : slot.vector) {
                meaning.emplace_back(get_id(value), static_cast<int>(meaning.size()));
            }
            break;
        case Shape::set:
            for (const int value : slot.set) {
                meaning.emplace_back(get_id(value), 0);
            }
            break;
        case Shape::map:
            for (const auto& [key, number] : slot.map) {
                meaning.emplace_back(get_id(key), number);
            }
            break;
        case Shape::array:
        case Shape::enum_array:
            for (const Symbol& enumerator : schema.enumerators) {
                if (const int number = slot.array.at(static_cast<std::size_t>(enumerator.value)); number != 0) {
                    meaning.emplace_back(enumerator.id, number);
                }
            }
    }
    std::ranges::sort(meaning);
    return meaning;
}

/// The saved meanings, without what a declared migration removes. A new field has the meaning of its default.
Meanings get_expected_meanings(const CaseGenerator& generated, const Storage& saved) {
    const SchemaModel& before = generated.before;
    const SchemaModel& after = generated.after;
    Meanings expected;
    for (const FieldModel& field : after.fields) {
        expected[field.id] = get_meaning(after, Slot{}, field.shape);
    }
    for (std::size_t slot = 0; slot < before.fields.size(); ++slot) {
        const FieldModel& field = before.fields[slot];
        if (generated.declares_migrations && !expected.contains(field.id)) {
            continue;
        }
        expected[field.id] = get_meaning(before, saved[slot], field.shape);
        std::erase_if(expected[field.id], [&](const auto& entry) {
            return generated.declares_migrations && entry.first != 0 && !find_symbol(after.enumerators, entry.first) &&
                   !find_symbol(after.flags, entry.first);
        });
    }
    return expected;
}

std::string save_resource(pw::ValueRef value) {
    auto storage = std::make_shared<pw::detail::SnapshotData>(pw::Snapshot{}.storage());
    storage->resources.resize(value.type().number + 1);
    storage->resources.back() = std::make_shared<pw::detail::SnapshotResource>(value);
    return pw::encode_save(pw::Snapshot{storage});
}

/// Checks one case, and returns whether the save loaded.
bool check_case(std::uint64_t seed) {
    CaseGenerator generated{seed};
    const Storage saved = generated.make_value();
    const pw::Type& old_type = register_schema<0>(generated.before, "Old");
    const pw::Type& new_type = register_schema<1>(generated.after, "New");
    const std::string save = save_resource({old_type, pw::detail::bytes_of(saved)});

    const auto game = std::make_shared<pw::GameInfo>();
    game->migrations = generated.migrations;
    game->migrations.push_back({std::string{old_type.name}, std::string{new_type.name}});
    pw::Snapshot world;
    if (const std::string error = error_of([&] { world = pw::decode_save(save, game); }); !error.empty()) {
        BOOST_TEST((error.contains("game.renamed(\"") || error.contains("game.removed(\"")), error);
        // With every migration declared, the only reasons to refuse are values that the new types cannot hold.
        BOOST_TEST((!generated.declares_migrations || error.contains("does not fit") ||
                    error.contains("which the game removed") || error.contains("matches no single alternative")),
                   error);
        return false;
    }
    const auto& loaded = pw::detail::as<Storage>(world.resources().at(0).bytes());
    Meanings actual;
    for (std::size_t slot = 0; slot < generated.after.fields.size(); ++slot) {
        const FieldModel& field = generated.after.fields[slot];
        actual[field.id] = get_meaning(generated.after, loaded[slot], field.shape);
    }
    BOOST_TEST((actual == get_expected_meanings(generated, saved)),
               "saved " << (pw::ValueRef{old_type, pw::detail::bytes_of(saved)}.json()) << ", loaded "
                        << world.resources().at(0).json());
    return true;
}

}  // namespace

BOOST_AUTO_TEST_CASE(load_after_random_schema_changes_never_yields_another_meaning) {
    constexpr int case_count = 400;
    int loaded_count = 0;
    for (std::uint64_t seed = 0; seed < case_count; ++seed) {
        BOOST_TEST_CONTEXT("seed " << seed) {
            loaded_count += check_case(seed) ? 1 : 0;
        }
    }
    BOOST_TEST(loaded_count > case_count * 6 / 10);
    BOOST_TEST(loaded_count < case_count * 9 / 10);
}

BOOST_AUTO_TEST_SUITE_END()
