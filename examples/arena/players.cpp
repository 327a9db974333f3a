#include <algorithm>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr int summary_delay_ticks = 90;  // Keeps input from the fight from closing the summary.
constexpr std::size_t max_message_count = 40;
constexpr std::array<std::string_view, pw::max_players> default_names{"Aldis", "Brann", "Cora", "Dunn",
                                                                      "Edda",  "Finn",  "Gerd", "Hale"};

using std::to_string;

Dice roll_dice(pw::Random& random) {
    const auto roll_three_dice = [&] {
        int sum = 0;
        for (int die = 0; die < 3; ++die) {
            sum += random.integer(1, 6);
        }
        return sum;
    };
    return {roll_three_dice(), roll_three_dice(), roll_three_dice()};
}

void open_styled_dialog(pw::World& world, int player, pw::Dialog dialog) {
    dialog.width = 280;
    dialog.row_height = 20;
    dialog.offset = {0, 24};
    pw::open_dialog(world, player, std::move(dialog));
}

// ---- Rolling a character

void update_character_dialog(pw::World& world, int player) {
    pw::Dialog& dialog = pw::dialog_of(world, player);
    Hero& sheet = world.resource<Seats>().of(player).sheet;
    const std::string& typed = dialog.get<pw::TextBoxWidget>("name").value;
    const bool blank = typed.find_first_not_of(' ') == std::string::npos;
    sheet.name = blank ? std::string{default_names.at(static_cast<std::size_t>(player))} : typed;
    sheet.calling = static_cast<Calling>(dialog.get<pw::ChoiceWidget>("class").chosen);
    dialog.get<pw::LabelWidget>("motto").text = stats_of(sheet.calling).motto;
    dialog.get<pw::LabelWidget>("dice").text = "Strength " + to_string(sheet.dice.strength) + "  Agility " +
                                               to_string(sheet.dice.agility) + "  Vitality " +
                                               to_string(sheet.dice.vitality);
    dialog.get<pw::ButtonWidget>("accept").text = "Play as " + sheet.name + " (" + to_string(sheet.most_health()) +
                                                  " health, " + to_string(sheet.damage()) + " damage)";
}

void open_character_dialog(pw::World& world, int player) {
    Seat& seat = world.resource<Seats>().of(player);
    seat = {.sheet = {.player = player, .party = seat.sheet.party, .dice = roll_dice(world.random())}};
    pw::ChoiceWidget classes{"class", "Class"};
    for (const CallingStats& calling : calling_stats) {
        classes.options.emplace_back(calling.name);
    }
    open_styled_dialog(world, player,
                       {.id = "character",
                        .title = "Roll a character",
                        .widgets = {pw::TextBoxWidget{.id = "name", .text = "Name", .limit = 12}, classes,
                                    pw::LabelWidget{"motto"}, pw::LabelWidget{"dice"},
                                    pw::ButtonWidget{"roll", "Roll the dice again"}, pw::ButtonWidget{"accept"}},
                        .default_button = "accept"});
    update_character_dialog(world, player);
}

// ---- Joining a party

void update_party_dialog(pw::World& world, int player) {
    pw::Dialog& dialog = pw::dialog_of(world, player);
    const int party = dialog.get<pw::ChoiceWidget>("party").chosen;
    int members = 0;
    world.each([&](const Hero& hero) { members += hero.party == party ? 1 : 0; });
    dialog.get<pw::LabelWidget>("members").text =
        members == 0 ? "Nobody is in it yet."
                     : to_string(members) + (members == 1 ? " member, " : " members, ") +
                           to_string(world.resource<const Parties>().of(party).glory) + " glory";
}

void open_party_dialog(pw::World& world, int player) {
    const int last = world.resource<const Seats>().of(player).sheet.party;
    open_styled_dialog(
        world, player,
        {.id = "party",
         .title = "Join a party",
         .widgets = {pw::ChoiceWidget{"party", "Party", {party_names.begin(), party_names.end()}, last},
                     pw::LabelWidget{"members"}, pw::LabelWidget{.text = "Members share sight and glory,"},
                     pw::LabelWidget{.text = "and cannot hurt each other."},
                     pw::ButtonWidget{"enter", "Enter the labyrinth"}},
         .default_button = "enter"});
    update_party_dialog(world, player);
}

void restart_campaign(pw::World& world) {
    world.resource<Campaign>().lost = false;
    world.resource<Parties>() = {};
    world.resource<Score>() = {};
    world.resource<MessageLog>() = {};
    begin_stage(world, 1);
}

// A late player spawns beside a party member, since a stage can take minutes to cross.
pw::Vec2 get_spawn_position(const pw::World& world, int party) {
    pw::Vec2 position = world.resource<pw::TileMap>().centre(world.resource<Stage>().start);
    world.each([&](const pw::Position& at, const Hero& hero) {
        if (hero.party == party) {
            position = at;
        }
    });
    return position;
}

void spawn_hero(pw::World& world, int player) {
    if (world.resource<const Campaign>().lost) {
        restart_campaign(world);
    }
    Seat& seat = world.resource<Seats>().of(player);
    const Hero& hero = seat.sheet;
    const Health health = std::exchange(seat.away, {}).value_or(Health{hero.most_health(), hero.most_health()});
    seat.hero = world.spawn(hero, Agent{}, pw::Position{get_spawn_position(world, hero.party)}, health,
                            Hardness{hero.hardness()}, pw::CameraTarget{player});
    pw::close_dialog(world, player);
    add_log_message(world, hero.name + " joins the " +
                               std::string{party_names.at(static_cast<std::size_t>(hero.party))} + " party.");
    add_log_message(world, "Find a way out through the outer wall.", player);
}

// ---- Death

void open_summary_dialog(pw::World& world, int player) {
    const Seat& seat = world.resource<const Seats>().of(player);
    const Hero& hero = seat.sheet;
    const auto make_label = [](std::string text) { return pw::LabelWidget{.text = std::move(text)}; };
    open_styled_dialog(world, player,
                       {.id = "summary",
                        .title = "Here lies " + hero.name,
                        .widgets = {make_label("Level " + to_string(hero.level) + " " +
                                               std::string{stats_of(hero.calling).name} + ", slain by " + seat.killer),
                                    make_label(world.resource<const Stage>().label),
                                    make_label("Monsters slain: " + to_string(hero.kills)),
                                    make_label("Glory: " + to_string(party_of(world, player).glory)),
                                    pw::ButtonWidget{"again", "Roll a new character"}},
                        .default_button = "again"});
}

std::string describe_attacker(const pw::World& world, pw::Entity attacker) {
    if (const auto* monster = world.find<Monster>(attacker)) {
        return (monster->species == Species::ogre ? "an " : "a ") + std::string{stats_of(monster->species).name};
    }
    return world.has<Hero>(attacker) ? world.get<Hero>(attacker).name : "a dying blow";
}

void handle_hero_death(pw::World& world, const Destroyed& destroyed) {
    const auto* hero = world.find<const Hero>(destroyed.target);
    if (hero == nullptr) {
        return;
    }
    Seat& seat = world.resource<Seats>().of(hero->player);
    seat = {.sheet = *hero, .died_on = world.tick(), .killer = describe_attacker(world, destroyed.attacker)};
    add_log_message(world, hero->name + " is slain by " + seat.killer + ".");
    world.spawn(Grave{}, pw::Position{destroyed.at}, pw::CameraTarget{hero->player});
    world.resource<Campaign>().lost = std::ranges::none_of(world.resource<const Seats>().all,
                                                           [](const Seat& any) { return static_cast<bool>(any.hero); });
}

void release_camera(pw::World& world, int player) {
    world.each([&](pw::Entity grave, const Grave&, const pw::CameraTarget& target) {
        if (target.player == player) {
            world.remove<pw::CameraTarget>(grave);
        }
    });
}

// ---- The rules

void update_dialogs(pw::World& world) {
    for (int player = 0; player < pw::max_players; ++player) {
        const pw::Dialog* dialog = world.resource<const pw::Dialogs>().of(player);
        if (world.resource<const Seats>().of(player).died_on == world.tick() - summary_delay_ticks) {
            open_summary_dialog(world, player);
        } else if (dialog != nullptr && dialog->id == "party") {
            update_party_dialog(world, player);
        }
    }
}

void change_character(pw::World& world, const pw::WidgetChanged& changed) {
    if (changed.dialog == "character") {
        update_character_dialog(world, changed.player);
    }
}

void handle_button(pw::World& world, const pw::ButtonPushed& pushed) {
    Hero& sheet = world.resource<Seats>().of(pushed.player).sheet;
    if (pushed.button == "roll") {
        sheet.dice = roll_dice(world.random());
        update_character_dialog(world, pushed.player);
    } else if (pushed.button == "accept") {
        open_party_dialog(world, pushed.player);
    } else if (pushed.button == "enter") {
        sheet.party = pw::dialog_of(world, pushed.player).get<pw::ChoiceWidget>("party").chosen;
        release_camera(world, pushed.player);
        spawn_hero(world, pushed.player);
    } else if (pushed.button == "again") {
        open_character_dialog(world, pushed.player);
    }
}

void handle_joined(pw::World& world, const pw::Joined& joined) {
    const Seat& seat = world.resource<const Seats>().of(joined.player);
    if (seat.away && !world.resource<const Campaign>().lost) {
        spawn_hero(world, joined.player);
    } else if (!seat.hero) {
        open_character_dialog(world, joined.player);
    }
}

void handle_left(pw::World& world, const pw::Left& left) {
    Seat& seat = world.resource<Seats>().of(left.player);
    seat.died_on.reset();
    if (const pw::Entity hero = seat.hero) {
        seat = {.sheet = world.get<const Hero>(hero), .away = world.get<const Health>(hero)};
        add_log_message(world, seat.sheet.name + " leaves.");
        world.destroy(hero);
    }
}

}  // namespace

void add_glory(pw::World& world, int party, int glory) {
    int& score = world.resource<Score>().points;
    score = std::max(score, world.resource<Parties>().of(party).glory += glory);
}

void add_log_message(pw::World& world, std::string text, std::optional<int> player) {
    std::vector<Message>& messages = world.resource<MessageLog>().messages;
    if (messages.size() >= max_message_count) {
        messages.erase(messages.begin());
    }
    messages.push_back({std::move(text), player, world.tick()});
}

void add_player_rules(pw::Game& game) {
    game.use(pw::widgets);
    game.setup([](pw::World& world) { world.resource<pw::DialogActions>() = {.activate = "attack", .cancel = "use"}; });
    game.on<pw::Joined>(handle_joined);
    game.on<pw::Left>(handle_left);
    game.on<pw::WidgetChanged>(change_character);
    game.on<pw::ButtonPushed>(handle_button);
    game.on<pw::Tick>(update_dialogs);
    game.on<Destroyed>(handle_hero_death);
}

}  // namespace arena
