#include <algorithm>
#include <bitset>
#include <pinwheel/components/input_mode.hpp>
#include <pinwheel/controllers/input.hpp>
#include <pinwheel/events/commands.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include <utility>
#include "core/format.hpp"

namespace pinwheel {
namespace {

/// Hysteresis: a stick is released at this fraction of the dead zone, so that it does not chatter at the threshold.
constexpr float release_threshold_fraction = 0.75F;
constexpr float max_notches = 16;

/// A control that is held.
struct ActiveControl {
    Control control;
    int pad = 0;
    friend bool operator==(const ActiveControl&, const ActiveControl&) = default;
};

/// An action that a player holds in the world.
struct ActiveAction {
    Name action;
    int player = 0;
    friend bool operator==(const ActiveAction&, const ActiveAction&) = default;
};

/// A command that changes a player's held actions or membership.
using InputCommand = std::variant<Pressed, Released, Joined>;

/// No presses are sent before a network game starts, as they would act on a world that the player has not seen.
enum class InputPhase { joining, seated, playing };

template <class T>
bool has_element(const std::vector<T>& list, const T& value) {
    return std::ranges::find(list, value) != list.end();
}

bool is_text_key(Key key) {
    return (key >= Key::a && key <= Key::num9) || key >= Key::minus || key == Key::space || key == Key::backspace;
}

}  // namespace

// Every change to the devices or the world calls `reconcile`, which posts commands for the difference between them.
class InputController::Impl {
public:
    Impl(Bus& bus, std::vector<Binding> bindings, InputOptions options) : bus_{bus}, options_{options} {
        set_bindings(std::move(bindings));
        subscribe<Started, Seated, ScriptedInputIntervals, Seek, Load, Restored, Stepped, Rebind, Poll>();
        subscribe<KeyDown, KeyUp, TextEntered, FocusLost, FocusGained, PadMoved, PadPlugged>();
        subscribe<PointerMoved, ButtonDown, ButtonUp, WheelTurned, MouseCaptured>();
    }

private:
    template <class... Events>
    void subscribe() {
        (subscriptions_.push_back(bus_.on<Events>([this](const Events& event) { handle(event); })), ...);
    }

    void defer(std::function<void()> callback) { bus_.defer(subscriptions_.front(), std::move(callback)); }

    void handle(const Started& started) {
        game_ = started.game;
        check_bindings(*game_, bindings_);
    }
    void handle(const Seated& seated) {
        local_player_ = seated.player;
        options_.networked = true;
        phase_ = InputPhase::seated;
        set_bindings(std::move(bindings_));
        discard_delivered_commands();
        synchronize_with_world();
    }
    void handle(const ScriptedInputIntervals& scripted) { scripted_ = scripted; }
    void handle(const Seek&) { discard_delivered_commands(); }
    void handle(const Load&) { discard_delivered_commands(); }

    void handle(const Restored& restored) {
        world_ = restored.snapshot;
        synchronize_with_world();
    }
    void handle(const Stepped& stepped) {
        const bool was_in_screen_space = is_pointer_in_screen_space();
        world_ = stepped.snapshot;
        if (was_in_screen_space && !is_pointer_in_screen_space()) {
            sent_pointer_.reset();  // The game has not received the position in world space.
        }
        std::size_t player = 0;
        for (const PlayerInput& input : world_.resource<Inputs>().players) {
            joined_.set(player, joined_.test(player) || input.joined);  // A script may have joined the player.
            ++player;
        }
        discard_delivered_commands();
        pointed_this_tick_ = false;
        if (phase_ == InputPhase::seated) {
            phase_ = InputPhase::playing;
            reconcile();
        }
    }
    void handle(const Rebind& rebind) {
        if (game_) {
            check_bindings(*game_, rebind.bindings);
        }
        set_bindings(rebind.bindings);
        reconcile();
    }

    void handle(const KeyDown& down) {
        if (!is_typing() || !is_text_key(down.key)) {
            set_control({down.key}, true);
        }
    }
    void handle(const KeyUp& up) { set_control({up.key}, false); }
    void handle(const TextEntered& entered) {
        if (phase_ == InputPhase::playing && (options_.text || is_typing())) {
            bus_.post(Typed{entered.text, local_player_});
        }
    }
    void handle(const FocusLost&) {
        has_focus_ = false;
        active_controls_.clear();
        reconcile();
    }
    void handle(const FocusGained&) { has_focus_ = true; }

    void handle(const PadMoved& moved) {
        const ActiveControl control{moved.control, moved.pad};
        const float threshold =
            options_.dead_zone * (has_element(active_controls_, control) ? release_threshold_fraction : 1);
        // Unlike keys, a gamepad's events reach a window that is in the background.
        set_control(control, has_focus_ && moved.amount > threshold);
    }
    void handle(const PadPlugged& plugged) {
        std::erase_if(active_controls_, [&](const ActiveControl& active) {
            return std::holds_alternative<Pad>(active.control) && active.pad == plugged.pad;
        });
        reconcile();
        if (!pad_players_.empty()) {
            bus_.post(Notice{
                format_text("Gamepad {} {}", plugged.pad + 1, plugged.connected ? "connected" : "disconnected")});
        }
    }

    void handle(const PointerMoved& moved) {
        if (options_.pointer) {
            pointer_ = moved;
            schedule_pointer_flush();
        }
    }
    void handle(const Poll&) {
        // Other listeners of this Poll may not have posted their device events yet, and the flush must follow those.
        defer([this] { schedule_pointer_flush(); });
    }
    void handle(const ButtonDown& down) { handle_button(down.button, true); }
    void handle(const ButtonUp& up) { handle_button(up.button, false); }
    void handle(const WheelTurned& turned) {
        wheel_accumulator_ = std::clamp(wheel_accumulator_ + turned.notches, -max_notches, max_notches);
        while (wheel_accumulator_ >= 1 || wheel_accumulator_ <= -1) {
            const Mouse direction = wheel_accumulator_ > 0 ? Mouse::wheel_up : Mouse::wheel_down;
            wheel_accumulator_ -= wheel_accumulator_ > 0 ? 1.0F : -1.0F;
            handle_button(direction, true);
            handle_button(direction, false);
        }
    }
    void handle(const MouseCaptured& capture) { is_mouse_captured_ = capture.captured; }

    void set_bindings(std::vector<Binding> bindings) {
        bindings_ = std::move(bindings);
        if (options_.networked) {
            std::erase_if(bindings_, [](const Binding& binding) { return binding.player != 0; });
        }
        pad_players_ = get_players_bound_to<Pad>();
        const std::vector<int> mouse_players = get_players_bound_to<Mouse>();
        mouse_player_ = mouse_players.empty() ? 0 : mouse_players.front();
    }

    template <class Device>
    [[nodiscard]] std::vector<int> get_players_bound_to() const {
        std::vector<int> players;
        for (const Binding& binding : bindings_) {
            if (std::holds_alternative<Device>(binding.control) && !has_element(players, binding.player)) {
                players.push_back(binding.player);
            }
        }
        std::ranges::sort(players);
        return players;
    }

    [[nodiscard]] bool matches_binding(const ActiveControl& active, const Binding& binding) const {
        if (active.control != binding.control) {
            return false;
        }
        return !std::holds_alternative<Pad>(active.control) ||
               pad_players_[static_cast<std::size_t>(active.pad) % pad_players_.size()] == binding.player;
    }

    [[nodiscard]] bool is_typing() const { return get_input_mode(world_, local_player_).is_typing; }

    [[nodiscard]] bool is_pointer_in_screen_space() const {
        return get_input_mode(world_, local_player_ + mouse_player_).is_pointer_in_screen_space;
    }

    [[nodiscard]] std::optional<Vec2> get_pointer() const {
        if (!pointer_) {
            return std::nullopt;
        }
        return is_pointer_in_screen_space() ? pointer_->screen : pointer_->world;
    }

    /// Sends the pointer after the queued device events, so that only the last of their moves becomes a command.
    void schedule_pointer_flush() {
        if (pointer_ && !std::exchange(is_flush_scheduled_, true)) {
            defer([this] { flush_pointer(); });
        }
    }

    void flush_pointer() {
        is_flush_scheduled_ = false;
        if (!pointed_this_tick_ && !is_mouse_captured_ && get_pointer() != sent_pointer_) {
            send_pointer();
        }
    }

    void send_pointer() {
        sent_pointer_ = get_pointer();
        if (sent_pointer_) {
            pointed_this_tick_ = true;
            bus_.post(Pointed{*sent_pointer_, local_player_ + mouse_player_});
        }
    }

    void handle_button(Mouse button, bool down) {
        const bool is_bound =
            std::ranges::any_of(bindings_, [&](const Binding& binding) { return matches_binding({button}, binding); });
        if (!is_bound || (down && is_mouse_captured_)) {
            return;
        }
        // Rules distinguish a click from a key by a Pointed in the same tick, so every press sends one.
        if (down || (has_element(active_controls_, ActiveControl{button}) && get_pointer() != sent_pointer_)) {
            send_pointer();
        }
        set_control({button}, down);
    }

    void set_control(const ActiveControl& control, bool down) {
        if (down == has_element(active_controls_, control)) {
            return;
        }
        if (down) {
            active_controls_.push_back(control);
        } else {
            std::erase(active_controls_, control);
        }
        reconcile();
    }

    /// Removes the commands that the model has run or discarded. Those that are still queued will reach it later.
    void discard_delivered_commands() {
        sent_commands_.erase(sent_commands_.begin(), sent_commands_.begin() + std::exchange(delivered_count_, 0));
    }

    void synchronize_with_world() {
        active_actions_.clear();
        joined_.reset();
        int player = 0;
        for (const PlayerInput& input : world_.resource<Inputs>().players) {
            joined_.set(static_cast<std::size_t>(player), input.joined);
            if (!options_.networked || player == local_player_) {
                for (const Name action : input.held) {
                    if (!scripted_.holds(action, player - local_player_, world_.tick())) {
                        active_actions_.push_back({action, player});
                    }
                }
            }
            ++player;
        }
        for (const InputCommand& pending : sent_commands_) {
            std::visit([this](const auto& command) { predict_effect(command); }, pending);
        }
        sent_pointer_.reset();
        pointed_this_tick_ = false;
        reconcile();
    }

    void reconcile() {
        if (phase_ != InputPhase::playing) {
            return;
        }
        std::vector<ActiveAction> expected;
        for (const ActiveControl& active : active_controls_) {
            for (const Binding& binding : bindings_) {
                if (matches_binding(active, binding)) {
                    expected.push_back({binding.action, local_player_ + binding.player});
                }
            }
        }
        for (const ActiveAction& held : std::vector<ActiveAction>(active_actions_)) {
            if (!has_element(expected, held)) {
                send_command(Released{held.action, held.player});
            }
        }
        for (const ActiveAction& held : expected) {
            if (held.player != local_player_ && !joined_.test(static_cast<std::size_t>(held.player))) {
                send_command(Joined{held.player});
            }
            if (!has_element(active_actions_, held)) {
                send_command(Pressed{held.action, held.player});
            }
        }
    }

    template <class Command>
    void send_command(const Command& command) {
        predict_effect(command);
        sent_commands_.emplace_back(command);
        bus_.post(command);
        defer([this] { ++delivered_count_; });  // By then the model has received `command`.
    }
    void predict_effect(const Pressed& press) {
        if (const ActiveAction held{press.action, press.player}; !has_element(active_actions_, held)) {
            active_actions_.push_back(held);
        }
    }
    void predict_effect(const Released& release) {
        std::erase(active_actions_, ActiveAction{release.action, release.player});
    }
    void predict_effect(const Joined& join) { joined_.set(static_cast<std::size_t>(join.player)); }

    Bus& bus_;
    InputOptions options_;
    std::shared_ptr<const GameInfo> game_;
    Snapshot world_;
    int local_player_ = 0;
    InputPhase phase_ = options_.networked ? InputPhase::joining : InputPhase::playing;
    ScriptedInputIntervals scripted_;

    std::vector<Binding> bindings_;
    std::vector<int> pad_players_;  // Gamepads are assigned to these in rotation.
    int mouse_player_ = 0;

    std::vector<ActiveControl> active_controls_;
    std::vector<ActiveAction> active_actions_;  // The held actions once the model has run all commands sent so far.
    std::bitset<max_players> joined_;
    std::vector<InputCommand> sent_commands_;  // Since the last step, seek or load.
    std::ptrdiff_t delivered_count_ = 0;
    bool has_focus_ = true;

    std::optional<PointerMoved> pointer_;
    std::optional<Vec2> sent_pointer_;
    bool pointed_this_tick_ = false;
    bool is_flush_scheduled_ = false;
    bool is_mouse_captured_ = false;
    float wheel_accumulator_ = 0;

    std::vector<Subscription> subscriptions_;
};

InputController::InputController(Bus& bus, std::vector<Binding> bindings, InputOptions options)
    : impl_{std::make_shared<Impl>(bus, std::move(bindings), options)} {}

InputController::~InputController() = default;

}  // namespace pinwheel
