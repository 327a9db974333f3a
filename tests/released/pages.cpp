// The code of the manual's pages that stands in no example, laid out as it is there. It is compiled and never run.
// clang-format off

#include <boost/test/test_tools.hpp>
#include <cstdio>
#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

// The types that several pages use. Score, Stunned and Punched are monkey punch's.
struct Health { int points = 3; int armour = 0; };
PINWHEEL_DESCRIBE(Health, points, armour)
struct Asteroid {};
PINWHEEL_DESCRIBE(Asteroid)
struct Ship { int player = 0; };
PINWHEEL_DESCRIBE(Ship, player)
struct Hero {};
PINWHEEL_DESCRIBE(Hero)
struct Levels {};
PINWHEEL_DESCRIBE(Levels)

void steer_ship(pw::World& world);

namespace tutorial_page {

class PunchLogger {
public:
    explicit PunchLogger(pw::Bus& bus)
        : punched_{bus.on<Punched>([this](const Punched& punched) {
              std::printf("punch %d hit monkey %s\n", ++punches_, pw::to_string(punched.monkey).c_str());
          })} {}

private:
    int punches_ = 0;
    pw::Subscription punched_;
};

void attach(pw::App& app) {
    app.attach<PunchLogger>();
}

}  // namespace tutorial_page

namespace world_page {

struct Armour {};
PINWHEEL_DESCRIBE(Armour)
struct Index {};

void entities(pw::World& world) {
    pw::Entity e = world.spawn(pw::Position{1, 2}, Health{});
    world.add(e, Stunned{120});          // replaces one that is there
    world.remove<Stunned>(e);
    world.has<Stunned>(e);
    world.get<Health>(e).points -= 1;    // a pw::Error if absent; find gives a pointer or null
    world.count<Health>();               // count() is all entities
    world.single<Ship>();                // the one entity with a Ship; first<Ship>() allows none or many
    world.destroy(e);
    world.alive(e);
}

void loops(pw::World& world) {
    world.each([](pw::Entity, pw::Position&, const Health&) {});              // the Entity is optional
    world.each([](Health&, const Armour* if_any, pw::Without<Stunned>) {});
}

void resources(pw::World& world) {
    world.resource<Score>().points += 1;   // one for each world; it starts as Score{}
    world.random().integer(1, 6);
    world.tick();
    world.data<Levels>();                  // a constant from game.data
    world.scratch<Index>();                // a cache of any type: not saved, so no result may depend on it
}

void snapshots(pw::World& world) {
    pw::Snapshot before = world.snapshot();
    // ...
    pw::Changes diff = pw::changes<pw::Position, Health>(before, world.snapshot());
    for (pw::Entity gone : diff.removed) { before.get<pw::Position>(gone); }   // also diff.added and diff.changed
    world.restore(before);
}

}  // namespace world_page

namespace rules_page {

struct PlaceTrap { int player = 0; };
PINWHEEL_DESCRIBE(PlaceTrap, player)

void build_level(pw::World& world);
void walk(pw::World& world);
void punch(pw::World& world);

void games() {
    pw::Game game{"monkey_punch", {400, 60}};
    game.actions({"punch"});        // any other name, in a rule, a binding or a script, is an error
    game.setup(build_level);        // void(World&); runs once, and may capture options and read files
    game.data(Levels{});            // a constant, read by world.data<Levels>()
    game.use(pw::motion);           // a plug-in is a function that takes Game&
    game.on<pw::Tick>(walk);        // void(World&) or void(World&, const Event&)
    game.on_press("punch", punch);  // may take the Pressed, which says who; also on_release
    game.accept<PlaceTrap>();       // a command of the game's own
}

void tests(const pw::Game& game, const pw::Snapshot& before, pw::Entity monkey) {
    pw::Sim sim{game, {.seed = 1}};                  // a bus and a model, with no window
    sim.edit([](pw::World& world) { /* ... */ });    // sets a scene
    sim.send(pw::Pointed{{30, 30}});                 // any command; it runs in the next step
    sim.tap("punch");                                // a Pressed and a Released
    sim.send(pw::Joined{.player = 1});               // player 0 joins unasked
    sim.send(pw::Pointed{{90, 30}, 1});
    sim.tap("punch", 1);
    sim.step(60);
    sim.snapshot().resource<Score>();
    sim.events<Punched>();                           // a vector of all so far

    pw::Snapshot after = game.apply(before, Punched{monkey});   // one event's rules, as a pure function
}

}  // namespace rules_page

namespace bus_page {

void buses(pw::Entity monkey) {
    pw::Bus bus;
    pw::Subscription mine = bus.on<Punched>([](const Punched&) {});   // ends when destroyed
    pw::Subscription all = bus.on_any([](const pw::AnyEvent& event) { event.name(); event.json(); });
    bus.post(Punched{monkey});
    bus.drain();
    pw::Sender sender = bus.sender();   // sender.post(event) is safe from any thread
}

}  // namespace bus_page

namespace drawing_page {

struct Health { float share = 1; };
PINWHEEL_DESCRIBE(Health, share)

void looks(pw::World& world) {
    world.spawn(pw::Position{100, 80}, pw::Sprite{.image = "ship.png"}, pw::Heading{});
    world.spawn(pw::Position{400, 300}, pw::Shape::circle(20, pw::colors::red));
    world.spawn(pw::Position{400, 40}, pw::Text{"LEVEL 1"});
}

class TicksSinceLoad {
public:
    explicit TicksSinceLoad(pw::Bus& bus)
        : restored_{bus.on<pw::Restored>([this](const pw::Restored& event) { start_ = event.snapshot.tick(); })},
          paint_{bus.on<pw::Paint>([this](const pw::Paint& paint) {
              paint.canvas.text({8, 8}, std::to_string(paint.world.tick() - start_));
          })} {}

private:
    pw::TickNumber start_ = 0;
    pw::Subscription restored_;
    pw::Subscription paint_;
};

void menu(pw::Game& game) {
    game.screen("title").on_leave([](pw::World& world) { pw::close_dialog(world, 0); });
}

void views(pw::App& app) {
    app.on<pw::Paint>([](const pw::Paint& paint) {
        if (paint.pointer) {
            paint.scene.ring(*paint.pointer, 48, pw::colors::green);   // the range of a tower built here
        }
    });

    app.on<pw::Paint>([](const pw::Paint& paint) {
        paint.world.each([&](pw::Entity entity, const Health& health, const pw::Position&) {
            const pw::Vec2 at = paint.position(entity);
            paint.scene.rect({at.x - 8, at.y - 20, 16 * health.share, 2}, pw::colors::green);
        });
    });

    app.attach<pw::Hud>()
        .number(pw::Align::top_left, "SCORE", &Score::points)
        .label(pw::Align::bottom, [](const pw::Snapshot& world) { return world.count<Ship>() == 0 ? "PRESS ENTER" : ""; })
        .fps(pw::Align::top_right);

    app.attach<pw::WheelZoom>();           // the mouse wheel zooms
    app.on<pw::Aim>([](const pw::Aim& aim) {   // an overview in the corner
        aim.viewports.push_back({.area = {600, 0, 200, 150}, .camera = {.zoom = 0.25F}});
    });
}

void images(const pw::Paint& paint) {
    if (!paint.canvas.has_image("heart")) {
        paint.canvas.define_image("heart", pw::Pixels::from_rows({"#.#", "###", ".#."}, {{'#', pw::colors::red}}));
    }
}

}  // namespace drawing_page

namespace views_page {

struct Rocket {};
PINWHEEL_DESCRIBE(Rocket)
struct Exploded { pw::Vec2 at; };
struct Fired {};
struct Crashed {};

void views(pw::App& app) {
    app.on<pw::Paint>([](const pw::Paint& paint) {
        paint.canvas.text({8, 8}, std::to_string(paint.world.count<Asteroid>()));
    });

    app.attach<pw::Radar>().show<Asteroid>(pw::colors::orange).show<Ship>(pw::colors::cyan, 6);

    app.attach<pw::Particles>()
        .on<Exploded>({.count = 40, .color = pw::colors::yellow, .end_color = pw::colors::red})
        .trail<Rocket>({.count = 2, .angle = pw::pi, .spread = 0.5F, .offset = 12});

    app.attach<pw::Audio>()
        .on<Fired>("fire.wav")
        .on<Crashed>("crash.wav", {.volume = 0.8F, .pitch = 0.5F})
        .music("theme.ogg");

    auto& best = app.attach<pw::BestScore>([](const pw::Snapshot& world) { return world.resource<Score>().points; });
    best.value();
}

}  // namespace views_page

namespace input_page {

void keys(pw::Game& game, pw::App& app) {
    game.actions({"left", "right", "fire"});

    app.bind("left", {pw::Key::left, pw::Pad::stick_left});
    app.bind("fire", pw::Mouse::left);
    app.bind("left", pw::Key::a, 1);      // a second player on the same keyboard

    app.on<pw::KeyDown>([&](const pw::KeyDown& down) {
        if (down.key == pw::Key::escape) {
            app.bus().post(pw::Quit{});
        }
    });
}

}  // namespace input_page

namespace motion_page {

struct Egg {};
PINWHEEL_DESCRIBE(Egg)
struct Chick {};
PINWHEEL_DESCRIBE(Chick)

void order(pw::Game& game, pw::World& world, pw::Vec2 at, float angle) {
    game.use(pw::timers);
    game.on<pw::Tick>(steer_ship);   // your rules that set velocities
    game.use(pw::motion);
    game.use(pw::collision);

    world.spawn(pw::Position{at}, pw::Velocity{pw::direction(angle) * 10}, pw::DiesOffField{});
}

void driving(pw::Game& game) {
    game.on<pw::Tick>([](pw::World& world) {
        world.each([&](const Ship& ship, pw::Heading& heading, pw::Velocity& velocity) {
            const pw::Input input = world.input(ship.player);
            heading.angle += 0.05F * input.axis("left", "right");
            velocity = pw::direction(heading.angle) * 2 * input.axis("back", "forward");
        });
    });
}

void timers(pw::Game& game) {
    game.on<pw::With<Egg, pw::Expired>>([](pw::World& world, const pw::Expired& egg) {
        world.spawn(Chick{}, world.get<const pw::Position>(egg.entity));
    });
}

void tweens(pw::World& world, pw::Entity title, pw::Entity prompt) {
    world.add(title, pw::Tween::move({400, -50}, {400, 200}, 45, pw::Ease::bounce));
    world.add(prompt, pw::Tween::fade(1, 0.2F, 40, pw::Ease::in_out, pw::Playback::back_and_forth));
}

}  // namespace motion_page

namespace collision_page {

struct Bullet {};
PINWHEEL_DESCRIBE(Bullet)
struct Rock { int health = 1; };
PINWHEEL_DESCRIBE(Rock, health)

void colliders(pw::Game& game, pw::World& world, pw::Position at) {
    world.spawn(Bullet{}, pw::Position{at}, pw::Velocity{0, -50}, pw::Collider::circle(2), pw::Swept{});

    game.use(pw::motion);
    game.use(pw::collision);
    game.on<pw::Between<Bullet, Rock>>([](pw::World& world, const pw::Collided& hit) {
        world.destroy(hit.a);   // a is the Bullet and b is the Rock
        world.get<Rock>(hit.b).health -= 1;
    });

    constexpr pw::Layers ships = 2, bullets = 4;
    world.spawn(Rock{}, at, pw::Collider::box({40, 40}).against(ships),
                pw::MoreColliders{pw::Collider::box({64, 64}).against(bullets)});

    world.spawn(Hero{}, at, pw::Velocity{}, pw::Acceleration{0, 0.5F}, pw::Collider::box({12, 24}), pw::Blockable{});
    game.on<pw::Tick>([](pw::World& world) {
        world.each([&](const Hero&, pw::Velocity& velocity, const pw::Blockable& body) {
            velocity.x = 2 * world.input().axis("left", "right");
            if (body.blocked.below && world.input().pressed("jump")) {
                velocity.y = -9;
            }
        });
    });
    game.use(pw::motion);
    game.use(pw::collision);
}

}  // namespace collision_page

namespace screens_page {

void screens(pw::Game& game, pw::App& app) {
    game.screens({"title", "play", "paused", "over"});   // it starts on the first

    game.screen({"title", "over"}).on_press("start", [](pw::World& world) { pw::go_to(world, "play"); });
    game.screen({"title", "over"}).on_leave([](pw::World& world) {
        world.spawn(Ship{}, pw::Position{100, 80}, pw::OnScreen{"play", "paused"});
    });

    const pw::ScreenRules play = game.screen("play");
    play.on<pw::Tick>(steer_ship);
    play.use(pw::motion);   // so nothing moves while paused

    app.on<pw::Paint>([](const pw::Paint& paint) {
        if (paint.world.resource<pw::Screen>().name == "paused") { /* draw the banner */ }
    });
}

}  // namespace screens_page

namespace widgets_page {

struct Pilot { std::string name; };
PINWHEEL_DESCRIBE(Pilot, name)

void dialogs(pw::Game& game, pw::App& app) {
    game.actions({"up", "down", "left", "right", "start", "click"});
    game.use(pw::widgets);
    game.on<pw::Joined>([](pw::World& world, const pw::Joined& joined) {
        pw::open_dialog(world, joined.player,
                        {.id = "hello",
                         .title = "Who are you?",
                         .widgets = {pw::TextBoxWidget{"name", "Name"},
                                     pw::ChoiceWidget{"side", "Side", {"Red", "Blue"}},
                                     pw::ButtonWidget{"go", "Play"}},
                         .default_button = "go"});
    });
    game.on<pw::ButtonPushed>([](pw::World& world, const pw::ButtonPushed& pushed) {
        world.spawn(Pilot{pw::dialog_of(world, pushed.player).get<pw::TextBoxWidget>("name").value});
        pw::close_dialog(world, pushed.player);
    });

    app.bind("click", pw::Mouse::left);   // and keys or gamepad controls for the others
    app.attach<pw::WidgetView>();         // takes a WidgetTheme: colours, text sizes and font
}

void buttons(pw::World& world) {
    world.spawn(pw::Position{200, 280}, pw::Clickable{"again", {96, 24}}, pw::Shape::box({96, 24}, pw::colors::blue),
                pw::Text{"Rematch"});
}

}  // namespace widgets_page

namespace tiles_page {

void maps(pw::Game& game, pw::App& app) {
    game.setup([](pw::World& world) {
        const auto& map = world.resource<pw::TileMap>() = pw::read_tile_map("level.txt");
        world.spawn(pw::Position{map.centre({1, 1})}, pw::Velocity{}, pw::Collider::box({12, 12}), pw::Blockable{});
    });
    game.use(pw::motion);
    game.use(pw::collision);

    app.attach<pw::TileView>();
    app.attach<pw::Radar>(pw::minimap()).show<pw::Blockable>(pw::colors::red);

    const auto fog = [](const pw::Snapshot& world, pw::Cell cell) { return world.resource<pw::TileFog>().sight(cell); };
    app.attach<pw::TileView>(pw::TileViewOptions{.fog = fog});
    app.attach<pw::Radar>(pw::minimap({.fog = fog, .span = pw::Vec2{80, 60}})).show<Hero>(pw::colors::yellow);
}

struct Shell { int bounces = 0; };
PINWHEEL_DESCRIBE(Shell, bounces)

void shells(pw::Game& game, pw::World& world, pw::Position at) {
    world.spawn(Shell{.bounces = 2}, at, pw::Velocity{6, 0}, pw::Collider::circle(3), pw::Blockable{.bounce = 1});
    game.on<pw::With<Shell, pw::TileBumped>>([](pw::World& world, const pw::TileBumped& bump) {
        if (--world.get<Shell>(bump.entity).bounces < 0) {
            world.destroy(bump.entity);   // rules hear no more of its bumps
        }
    });
}

void walkers(pw::Game& game) {
    game.use(pw::timers);
    game.on<pw::Tick>([](pw::World& world) {
        const auto& map = world.resource<const pw::TileMap>();
        const int x = static_cast<int>(world.input().axis("left", "right"));
        const int y = x != 0 ? 0 : static_cast<int>(world.input().axis("up", "down"));
        world.each([&](pw::Entity hero, const Hero&, const pw::Position& at, pw::Without<pw::Tween>) {
            const pw::Cell to = map.cell_at(at) + pw::Cell{x, y};
            if ((x != 0 || y != 0) && map.passable(to)) {
                world.add(hero, pw::Tween::move(at, map.centre(to), 8));   // TweenEnded comes on arrival
            }
        });
    });
}

void legends(pw::World& world) {
    auto legend = pw::standard_tile_kinds();
    legend.push_back({.symbols = "~", .color = pw::colors::blue});   // blocks the way, but not the view
    pw::TileMap map = pw::read_tile_map("level.txt", legend);        // or parse_tile_map(text, legend)
    pw::write_tile_map("copy.txt", map);                             // atomic; or tile_map_text(map)

    const auto& level = world.resource<pw::TileMap>() = pw::read_tile_map("level.txt", legend, "Po");
    for (const pw::Vec2 place : level.marked('o')) {
        world.spawn(pw::Position{place}, pw::Collider::circle(4), pw::Shape::circle(4, pw::colors::yellow));
    }
}

void paths(const pw::TileMap& map, pw::Cell from, pw::Cell to, const std::vector<pw::Cell>& hero_cells,
           pw::Cell monster_cell) {
    if (auto path = pw::find_path(map, from, to, {.ways = pw::Ways::eight})) { /* path->cells, path->length */ }

    const pw::DistanceField field{map, hero_cells, {.range = 30}};   // one search for all the monsters
    if (auto next = field.next(monster_cell)) { /* step there */ }   // field.distance(cell) is the length left
}

}  // namespace tiles_page

namespace saves_page {

struct CheckpointReached {};

void checkpoints(pw::App& app) {
    app.on<CheckpointReached>([&](const CheckpointReached&) { app.bus().post(pw::SaveGame{}); });
}

}  // namespace saves_page

namespace replays_page {

void regression() {
    BOOST_CHECK_NO_THROW(pw::replay(make_game(), "boss_fight.rec"));   // It also gives the last Snapshot.
}

}  // namespace replays_page

namespace multiplayer_page {

void players(pw::Game& game) {
    game.on<pw::Joined>([](pw::World& world, const pw::Joined& joined) {
        world.spawn(Ship{.player = joined.player}, pw::Position{world.field().centre()});
    });
    game.on<pw::Tick>([](pw::World& world) {
        world.each([&](const Ship& ship, pw::Position& at) { at.x += world.input(ship.player).axis("left", "right"); });
    });
}

struct Turn { int player = 0; };
PINWHEEL_DESCRIBE(Turn, player)
struct Stone { int player = 0; };
PINWHEEL_DESCRIBE(Stone, player)

void turns(pw::Game& game) {
    game.players(2, 2);
    game.lockstep();
    game.on_press("place", [](pw::World& world, const pw::Pressed& pressed) {
        int& turn = world.resource<Turn>().player;
        if (pressed.player == turn) {
            world.spawn(Stone{turn}, pw::Position{world.input(turn).pointer()});
            turn = 1 - turn;
        }
    });
}

}  // namespace multiplayer_page
