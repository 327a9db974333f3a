// The code in docs/input.md that stands in no example.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace input_page {

struct ChatPrompt {
    int player = -1;  // The player who is typing, or -1.
};
PINWHEEL_DESCRIBE(ChatPrompt, player)

inline pw::InputMode get_chat_input_mode(const pw::Snapshot& world, int player) {
    return {.is_typing = world.resource<ChatPrompt>().player == player};
}
inline const bool is_chat_input_mode_declared = pw::declare_input_mode(get_chat_input_mode);

}  // namespace input_page
