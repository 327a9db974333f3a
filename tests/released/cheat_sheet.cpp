// The code of docs/cheat_sheet.md, laid out as it is there. It is compiled and never run.
// clang-format off

#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

struct Health { int points = 3; };             // a component, a resource or an event
PINWHEEL_DESCRIBE(Health, points)              // every field, in the struct's namespace
struct Move { pw::Cell to; int player = 0; };  // a command has an int player
PINWHEEL_DESCRIBE(Move, to, player)

struct Ship {};
PINWHEEL_DESCRIBE(Ship)
struct Rock {};
PINWHEEL_DESCRIBE(Rock)
struct Levels {};
PINWHEEL_DESCRIBE(Levels)
struct Score { int points = 0; };
PINWHEEL_DESCRIBE(Score, points)
struct Exploded { pw::Vec2 at; };
PINWHEEL_DESCRIBE(Exploded, at)
struct MyView { MyView(pw::Bus& bus, int number); };

void rule(pw::World& world);
int score_of(const pw::Snapshot& world);
const auto listener = [](const auto& event) {};

extern pw::Vec2 at, to, size;
extern pw::Rect area;
extern pw::Color color;
extern pw::Cell cell, goal;
extern pw::Entity other;
extern pw::Snapshot before;
extern std::vector<int> cards;
extern float angle, radius, thickness;
extern int player, ticks, frame;
extern bool hard;

void games() {
    pw::Game game{"name", {800, 600}};                               // its name, and the size of the field
    game.actions({"left", "right", "fire"});                         // the names that input goes by
    game.setup(rule);                                                // builds the first world; may capture
    game.data(Levels{});                                             // a constant for the rules
    game.on<pw::Tick>(rule);                                         // void(World&), or void(World&, const Event&)
    game.on<pw::BeforeTick>(rule);                                   // also AfterTick
    game.on<pw::Joined>(rule);                                       // Joined{player}; also Left{player}
    game.on<pw::Pointed>(rule);                                      // Pointed{at, player}; also Typed{text, player}
    game.on<Exploded>(rule);                                         // an event or a command of your own
    game.on_press("fire", rule);                                     // may take the Pressed{action, player}
    game.on_release("fire", rule);                                   // may take the Released{action, player}
    game.on<pw::With<Ship, pw::Expired>>(rule);                      // only if the event's entity has a Ship
    game.accept<Move>();                                             // a command of your own
    game.use(pw::motion);                                            // a plug-in: void(Game&)
    game.intercept([](pw::World&, pw::ValueRef) { return false; });  // true swallows a command
    game.version("1.2");                                             // players in one network game must share it
    game.players(2, 4);                                              // the least and the most, over a network
    game.lockstep();                                                 // no prediction over a network
    game.renamed("Health.hp", "Health.points");                      // lets older saves load
    game.removed("Mana");                                            // the same, for what is gone
    game.info();                                                     // a shared_ptr to its GameInfo
}

void worlds(pw::World& world) {
    pw::Entity e = world.spawn(Ship{}, pw::Position{1, 2});      // Entity{} is nobody, and false; to_string(e) names it
    world.destroy(e);                                            // at once, inside a loop too; nothing if it is dead
    world.destroy_all<Rock>();                                   // each entity that has one
    world.alive(e);                                              // whether it still exists
    world.component_count(e);                                    // 0 if it is not alive
    world.add(e, Health{});                                      // or replace; a reference, or an Error if it is dead
    world.remove<Health>(e);                                     // if it has one
    world.has<Health>(e);                                        // false if it is dead
    world.get<Health>(e);                                        // a reference, or an Error; get<const Health> only reads
    world.find<Health>(e);                                       // a pointer, or null
    world.count<Ship>();                                         // a size_t; count() is all entities
    world.first<Ship>();                                         // or nobody
    world.single<Ship>();                                        // an Error unless there is just one
    world.each([](pw::Entity, Health&, const Ship&) {});         // those with both; the Entity is optional
    world.each([](Health&, const Ship*, pw::Without<Rock>) {});  // one that it may have; one that it must not
    world.each_parallel([](Health&) {});                         // on all cores; it may touch only its parameters
    world.resource<Score>();                                     // one for each world
    world.data<Levels>();                                        // from game.data; an Error if it gave none
    world.scratch<std::vector<int>>();                           // a cache that is not saved
    world.emit(Exploded{at});                                    // to rules, then to views
    world.emit(pw::Notice{"Not there", player});                 // on that player's screen, or with no player on all
    world.emit(pw::Quit{});                                      // ends the run
    world.tick();                                                // a TickNumber, 0 after setup; see ticks_per_second
    world.field();                                               // width, height, size(), centre(), rect()
    world.game();                                                // its GameInfo
    pw::teleport(world, e, at);                                  // moves with no smoothing or sweep
}

void input_in_a_rule(pw::World& world) {
    const pw::Input input = world.input(player);  // input() is everyone; see pw::max_players
    input.held("fire");                           // down now
    input.pressed("fire");                        // went down in this tick
    input.released("fire");                       // came up in this tick
    input.axis("left", "right");                  // a float: -1 for the first, 1 for the second, 0 for both or neither
    input.pointer();                              // a Vec2 in the world, {0, 0} at first; for everyone, the latest
    input.joined();                               // whether the player is in the game
}

void snapshots(pw::Game& game, pw::World& world, pw::Entity e) {
    const pw::Snapshot now = world.snapshot();           // reads as a World does, input too, on any thread
    world.restore(before);                               // goes back to one
    now.hash();                                          // a uint64_t, the same on every machine
    now.json();                                          // as --dump writes it
    now.components(e);                                   // a vector of ValueRef, empty if it is dead; also resources()
    pw::changes<Health>(before, now);                    // added, changed and removed entities
    pw::first_difference(before, now);                   // an optional string, empty if they are the same
    pw::write_save("a.sav", now);                        // atomically
    pw::read_save("a.sav", game.info());                 // a Snapshot
    pw::decode_save(pw::encode_save(now), game.info());  // the same, in a std::string
    pw::read_recording("a.rec", game.info());            // a Recording
    pw::asset("level.txt");                              // the bytes of a file in ASSETS
}

void tests(pw::Game& game) {
    pw::Sim sim{game, {.seed = 1, .check = true}};  // no window; check runs each tick twice
    sim.edit([](pw::World&) {});                    // sets a scene
    sim.send(Move{.to = {1, 2}, .player = 1});      // any command, for the next step
    sim.tap("fire", player);                        // a press and a release
    sim.step(60);                                   // makes ticks; one by default
    sim.snapshot();                                 // the world now
    sim.events<Exploded>();                         // all so far, in a vector; it takes a command's type too
    sim.bus();                                      // for a view or a controller under test
    game.apply(before, Exploded{at});               // the Snapshot after one event's rules
    pw::replay(game, "a.rec");                      // the last Snapshot, or an Error if it diverges
}

void apps(pw::Game& game, int argc, char** argv) {
    pw::App app{game};                                           // the game must outlive it
    app.bind("fire", pw::Key::space);                            // or Mouse::left, or Pad::a
    app.bind("fire", {pw::Key::z, pw::Pad::a});                  // several at once
    app.bind("fire", pw::Key::f, 1);                             // a second player at this machine
    app.bind("up", {pw::Key::num1, pw::Pad::stick_up});          // see Controls, under Fields
    app.option("--hard", hard, "More rocks");                    // a bool, int, float or std::string
    app.on<Exploded>([](const Exploded&) {});                    // a listener, for as long as the app lives
    app.attach<MyView>(42);                                      // builds MyView(bus, 42), and owns it
    app.settings.window = {.title = "Rocks", .scale = 2, .whole_scaling = true, .full_screen = false, .smooth = false,
                           .vsync = true, .background = color, .preload = {"a.png"}};
    app.settings.input = {.dead_zone = 0.2F, .pointer = false};  // for sticks; whether Pointed is sent; also text
    app.settings.frames_per_second = 144;                        // 60 by default; ticks stay at 60
    app.settings.tools = false;                                  // no keys for the inspector, rewind and saves
    app.run(argc, argv);                                         // gives the exit status
}

void buses(pw::App& app) {
    pw::Bus& bus = app.bus();                                       // or make one
    pw::Subscription mine = bus.on<Exploded>(listener);             // ends when destroyed, or at mine.end()
    pw::Subscription all = bus.on_any([](const pw::AnyEvent&) {});  // an AnyEvent is a ValueRef
    bus.post(Move{.to = {1, 2}});                                   // a command, or any event
    bus.sender().post(pw::Quit{});                                  // from any thread
    bus.drain();                                                    // delivers the queue; the app does this

    bus.post(pw::Notice{"Saved"});                                  // on the screen and standard error
    bus.post(pw::Pace{0.5F});                                       // the clock's speed: 1 is normal, and 0 pauses
    bus.post(pw::Seek{120});                                        // goes to that tick, or the nearest that is kept
    bus.post(pw::SaveGame{"a.sav"});                                // also LoadGame; with no path, the quick save
    bus.post(pw::KeepRecording{});                                  // writes the run so far
    bus.post(pw::Rebind{{{"fire", pw::control_named("z")}}});       // all the bindings; see name_of, read_bindings
    bus.post(pw::MouseCaptured{true});                              // keeps clicks from the game

    app.on<pw::Started>(listener);                                  // game, as game.info(); headless, replaying: bools
    app.on<pw::Stepped>(listener);                                  // snapshot: after each tick
    app.on<pw::Confirmed>(listener);                                // snapshot, commands, events: the tick is final
    app.on<pw::Restored>(listener);                                 // snapshot: at the start, and after a load or a rewind
    app.on<pw::Stopped>(listener);                                  // snapshot: the last one
    app.on<pw::Seated>(listener);                                   // player: who this machine is
    app.on<pw::NetworkStatus>(listener);                            // never offline
    app.on<pw::CommandFailed>(listener);                            // tick, command, message: left out, over a network
    app.on<pw::KeyDown>(listener);                                  // key, shift, control, alt; KeyUp has key
    app.on<pw::TextEntered>(listener);                              // text
    app.on<pw::PointerMoved>(listener);                             // screen, world: two Vec2s
    app.on<pw::ButtonDown>(listener);                               // button, a Mouse; also ButtonUp
    app.on<pw::WheelTurned>(listener);                              // notches
    app.on<pw::PadMoved>(listener);                                 // pad, control, amount; PadPlugged has pad, connected
    app.on<pw::FocusLost>(listener);                                // also FocusGained
}

void looks(pw::World& world, pw::Entity e) {
    world.add(e, pw::Sprite{.image = "a.png"});                              // a whole image
    world.add(e, pw::Sprite{.image = "sheet.png", .frame_size = size, .frame = frame, .rotation = angle, .scale = {2, 2},
                            .flip_x = true, .flip_y = false, .pivot = {0, 1}, .tint = color, .layer = 1, .visible = true});
    world.add(e, pw::Shape::box(size, color));                               // also triangle
    world.add(e, pw::Shape::circle(radius, color).outlined(2).on_layer(1));  // higher layers are in front
    world.add(e, pw::Text{"HI"});                                            // centred
    world.add(e, pw::Text{.text = "HI", .size = 32, .color = color, .align = pw::Align::left, .font = "a.ttf", .layer = 1});
    world.add(e, pw::Heading{angle});                                        // turns its look; 0 is right
    world.get<pw::Heading>(e).angle += 0.1F;                                 // clockwise
    world.add(e, pw::CameraTarget{player});                                  // that player's camera follows it
    world.resource<pw::Camera>() = {.centre = at, .follow = e, .zoom = 2, .bounds = area, .wraps = false};
    world.emit(pw::CameraShake{.strength = 4, .seconds = 0.3F});             // a view may post it
}

void drawing(pw::App& app, const pw::Paint& paint, pw::Entity e) {
    app.on<pw::Paint>([](const pw::Paint&) {});                          // once a frame
    app.on<pw::Aim>([](const pw::Aim& aim) { aim.camera().zoom = 2; });  // on this machine only
    paint.world;                                                         // a Snapshot; also before, blend, seconds, player
    paint.world.resource<pw::Online>().on;                               // if so, only paint.player is here; else all are
    paint.position(e);                                                   // between the last two ticks; also heading(e)
    paint.pointer;                                                       // an optional Vec2: the mouse, in the world
    paint.covered;                                                       // the height of the time bar, or 0
    paint.to_screen(at);                                                 // also to_world, size, screen(), visible
    pw::Canvas canvas = paint.canvas;                                    // on the screen; paint.scene is in the world
    canvas.layer(-1);                                                    // the same canvas, on another layer
    canvas.rect(area, color);                                            // filled
    canvas.outline(area, color, thickness);                              // inside its edge
    canvas.gradient(area, color, pw::colors::black);                     // from top to bottom
    canvas.circle(at, radius, color);                                    // filled
    canvas.ring(at, radius, color, thickness);                           // its outline
    canvas.arc(at, radius, 0, angle, color, thickness);                  // part of a ring, between two angles
    canvas.line(at, to, color, thickness);                               // straight
    canvas.polygon({at, to, {0, 0}}, color);                             // filled, unless given a thickness
    canvas.shape(at, pw::Shape::box(size, color), angle);                // as on an entity
    canvas.sprite(at, {.image = "a.png"}, angle);                        // as on an entity
    canvas.image(area, "a.png");                                         // stretched; may take a part, and a tint
    canvas.tile(area, "a.png", size, frame);                             // one frame of a sheet, with no seams
    canvas.text(at, "HI");                                               // from its top left corner
    canvas.text(at, "HI", {.size = 8, .color = color, .align = pw::Align::centre, .font = "a.ttf", .wrap = 200,
                           .shadow = pw::colors::black, .rotation = angle});
    canvas.measure("HI", {.size = 8});                                   // the size that it would take
    canvas.sees(area);                                                   // whether any of it is in sight

    pw::Pixels art = pw::Pixels::from_rows({"#.#"}, {{'#', color}});     // or Pixels::load(asset), or Pixels{width, height}
    art.at(0, 0) = color;                                                // also width(), height(), all(), write_png(path)
    canvas.define_image("art", art);                                     // also has_image, image_size
}

void stock_views(pw::App& app) {
    pw::Hud& hud = app.attach<pw::Hud>();                                    // may take a TextStyle; hud.style changes it
    hud.number(pw::Align::top_left, "SCORE", &Score::points);                // a field of a resource
    hud.label(pw::Align::bottom, [](const pw::Snapshot&) { return "HI"; });  // any text
    hud.label(pw::Align::top, app.attach<pw::NetworkMeter>().label());       // ping and rollback
    hud.fps(pw::Align::top_right);                                           // frames a second
    hud.screens({"play"});                                                   // for later labels; Radar, TileView: an option
    pw::Audio& audio = app.attach<pw::Audio>();                              // F10 mutes; also set_volume, set_muted
    audio.on<Exploded>("boom.wav", {.volume = 0.8F, .pitch = 2});            // for each such event
    audio.play("boom.wav");                                                  // now
    audio.music("theme.ogg");                                                // loops
    pw::Particles& sparks = app.attach<pw::Particles>();                     // not in the world
    sparks.on<Exploded>({.count = 40, .color = color});                      // at the event's field `at`
    sparks.trail<Ship>({.count = 2, .angle = pw::pi});                       // each tick, at each Ship
    sparks.pause_on({"paused"});                                             // they stand still there
    sparks.burst(at);                                                        // now
    sparks.burst(at, {.count = 20, .color = color, .end_color = pw::colors::red, .speed = 5, .ticks = ticks, .size = 3,
                      .angle = angle, .spread = pw::pi, .offset = 8, .drag = 0.04F, .gravity = {0, 0.1F},
                      .wraps = {.x = false, .y = false}});
    app.attach<pw::Radar>().show<Rock>(color);                               // Tab shows it; may take a size and a filter
    app.attach<pw::WheelZoom>();                                             // may take least and most factors: 0.5, 4
    app.attach<pw::BestScore>(score_of).value();                             // kept between runs; int(const Snapshot&)
    app.attach<pw::Logger>("game.log");                                      // as --log; Recorder is as --record
}

void motion(pw::Game& game, pw::World& world, pw::Entity e) {
    game.use(pw::motion);                                            // after the rules that steer
    world.add(e, pw::Velocity{2, 0});                                // added to Position each tick
    world.add(e, pw::Acceleration{0, 0.5F});                         // added to Velocity
    world.add(e, pw::Spin{0.1F});                                    // added to Heading
    world.add(e, pw::Wraps{});                                       // comes back on the other side
    world.add(e, pw::Confined{.bounce = 1});                         // stays on the field
    world.add(e, pw::DiesOffField{.margin = 8});                     // emits LeftField{entity}
    world.add(e, pw::ChildOf{.parent = other, .offset = at});        // moves, turns and dies with it
    pw::wrapped(at, world.field());                                  // the same place, on the field
    pw::wrapped_step(at, to, world.field());                         // the shortest way round

    game.use(pw::timers);                                            // before the rules that add these
    world.add(e, pw::Lifetime{ticks});                               // emits Expired{entity}, and destroys it
    world.add(e, pw::Timer::every(ticks, "wave"));                   // or after; emits TimerRang{entity, name}
    world.add(e, pw::Animation{.frames = 4, .ticks_per_frame = 6});  // first, playback; AnimationEnded{entity}
    world.add(e, pw::Tween::move(at, to, ticks, pw::Ease::bounce));  // turn, scale, fade; TweenEnded{entity}
    pw::eased(pw::Ease::in_out, 0.5F);                               // linear, in, out, in_out, overshoot, bounce
}

void collision(pw::Game& game, pw::World& world, pw::Entity e) {
    game.use(pw::collision);                                        // after whatever moves things
    game.on<pw::Between<Ship, Rock>>(rule);                         // Collided{a, b, normal, point, depth, time}
    game.on<pw::Between<Ship, Rock, pw::ContactBegan>>(rule);       // also ContactEnded; one needs a Touching
    world.add(e, pw::Collider::box(size).moved(at));                // off the centre
    world.add(e, pw::Collider::circle(radius).on(2).against(4));    // layers, as bits; bounds(at) is its Rect
    world.add(e, pw::MoreColliders{pw::Collider::circle(radius)});  // further hit boxes
    world.add(e, pw::Swept{});                                      // hits all along its path
    world.add(e, pw::Touching{});                                   // lists its contacts in `others`
    world.add(e, pw::Solid{});                                      // stops each Blockable, and carries it
    world.add(e, pw::OneWay{});                                     // a Solid that stops only what lands on it
    world.add(e, pw::Blockable{.bounce = 0});                       // solids and tiles stop it; it bounces at 1
    world.get<pw::Blockable>(e).blocked.below;                      // on the ground; also left, right, above
    pw::entities_at(world, at);                                     // each of these may take layers
    pw::entities_in(world, area);                                   // overlapping a rectangle
    pw::entities_near(world, at, radius);                           // overlapping a circle
    pw::cast_ray(world, {.from = at, .to = to, .ignore = e});       // an optional RayHit{entity, point, normal, distance}
    pw::overlaps(world);                                            // every pair, with no events
    pw::ColliderIndex{world}.entities_at(at);                       // for many queries, or a Snapshot
}

void screens(pw::Game& game, pw::World& world, pw::App& app, pw::Entity e) {
    game.screens({"title", "play"});                              // it starts on the first
    game.screen("play").on<pw::Tick>(rule);                       // also on_press, on_release, use
    game.screen({"title", "play"}).on_enter(rule);                // also on_leave; ScreenEntered, ScreenLeft
    pw::go_to(world, "play");                                     // when this tick ends
    world.resource<pw::Screen>();                                 // name, ticks, next
    world.add(e, pw::OnScreen{"play"});                           // dies when that screen ends

    game.use(pw::widgets);                                        // the resource DialogActions names its actions
    app.attach<pw::WidgetView>();                                 // may take a WidgetTheme
    pw::Dialog menu{.id = "menu", .title = "Hello"};              // default_button, cancel_button, width, offset
    menu.widgets.push_back(pw::ButtonWidget{"go", "Play"});       // LabelWidget, ChoiceWidget, TextBoxWidget
    pw::open_dialog(world, player, menu);                         // it takes that player's input
    pw::dialog_of(world, player).get<pw::TextBoxWidget>("name");  // to read or change
    pw::close_dialog(world, player);                              // no button or change of screen closes it
    world.add(e, pw::Clickable{"again", size});                   // a button with no dialog; needs the action "click"
    game.on<pw::ButtonPushed>(rule);                              // dialog, button, player; also WidgetChanged
}

void tiles(pw::Game& game, pw::World& world, pw::App& app, pw::Entity e) {
    pw::TileMap& map = world.resource<pw::TileMap>();              // kinds, tiles, tile_size
    std::vector<pw::TileKind> legend = pw::standard_tile_kinds();  // floor_tile and wall_tile
    legend.push_back({.symbols = "=", .passable = true, .one_way = true, .opaque = false, .destructible = false,
                      .color = color, .image = "sheet.png", .frame_size = size, .frame = frame});
    map = pw::read_tile_map("level.txt", legend, "Po");            // an asset, with markers; or parse_tile_map
    map.marked('o');                                               // the centres of those markers
    map.open_edges = {.above = true, .below = true};               // where boxes may leave the map
    map = pw::make_labyrinth({100, 100}, world.random()).map;      // also rooms, corridors, exits
    pw::write_tile_map("copy.txt", map);                           // or tile_map_text(map)
    map.tiles.set(cell, pw::wall_tile);                            // a TileId: an index into map.kinds
    map.passable(cell);                                            // also kind, opaque, destructible, blocks
    map.on_border(cell);                                           // in the outermost row or column
    map.dig(cell);                                                 // if it is destructible; says whether it was
    map.cell_at(at);                                               // also centre(cell), rect(cell), bounds(), width()
    map.slide(at, size, {2, 0});                                   // where a box ends, as a Slide
    map.fits(at, size);                                            // whether a box is clear of walls
    game.on<pw::TileBumped>(rule);                                 // each stop or bounce, from pw::collision
    pw::find_path(map, cell, goal, {.ways = pw::Ways::eight});     // an optional Path{cells, length}
    pw::DistanceField{map, {goal}, {.range = 30}}.next(cell);      // for many chasers; also distance
    pw::FieldOfView{map, cell, 8}.sees(goal);                      // also cells()
    world.resource<pw::TileFog>().look(map, {cell}, 8);            // then sight(cell): hidden, remembered or visible
    app.attach<pw::TileView>();                                    // draws the map
    app.attach<pw::Radar>(pw::minimap());                          // and a small one
}

void numbers(pw::World& world) {
    pw::Vec2 v = at + 2 * to;                   // + - * / ==; a Cell has + - == <
    pw::length(v);                              // also dot, lerp(from, to, share); normalized leaves {0, 0} as it is
    pw::direction(angle);                       // of length 1; also angle_of(v), from -pi to pi, and rotated(v, angle)
    pw::sin(angle);                             // also cos, atan2(y, x) and pi: floats, the same on every machine
    pw::Rect box = pw::Rect::around(at, size);  // or {x, y, width, height}
    box.contains(at);                           // false on its right or bottom edge
    box.overlaps(area);                         // false if they only touch
    box.corner();                               // its top left; also centre(), size(), right(), bottom()
    pw::point_of(box, pw::Align::top_right);    // Align: top_left to bottom_right, top, left, centre, ...
    pw::Color::hex(0xFF9000).faded(0.5F);       // multiplies a, the opacity; also lerp(from, to, share), from 0 to 1
    pw::colors::red;                            // clear black white gray orange yellow green cyan blue magenta
    pw::Name name = "fire";                     // compares as a pointer; text() is a std::string; Name{} is empty()
    pw::Grid<int> grid{8, 8, 0};                // width, height, fill; has width(), height(), contains(cell)
    grid.set({1, 2}, grid.get(cell));           // an Error outside it
    pw::Random& random = world.random();        // one draw a statement
    random.integer(1, 6);                       // both included; an Error if the first is greater
    random.real(0, 1);                          // a float, never 1; chance(0.5F), point_in(area), a unit direction()
    random.shuffle(cards);                      // in place; pick(cards) copies one, and is an Error if there are none
    throw pw::Error{"why"};                     // ends the run with that message
}

void main_loop(pw::Game& game) {
    pw::Bus bus;                                                    // they meet only here
    pw::Window window{bus};                                         // draws, and posts what the devices do
    pw::InputController input{bus, {{"fire", pw::Key::space}}};     // turns that into commands
    pw::Clock clock{bus};                                           // posts Poll, Tick and Frame
    bus.post(pw::Started{.game = game.info(), .headless = false});  // the first event
    pw::Model model{bus, game, {.seed = 1}};                        // runs the rules
    clock.run();                                                    // until Quit
}
