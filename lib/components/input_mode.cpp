#include <pinwheel/components/input_mode.hpp>
#include <vector>

namespace pinwheel {
namespace {

std::vector<InputModeProvider>& get_input_mode_providers() {
    static std::vector<InputModeProvider> providers;
    return providers;
}

}  // namespace

bool declare_input_mode(InputModeProvider provider) {
    get_input_mode_providers().push_back(provider);
    return true;
}

InputMode get_input_mode(const Snapshot& world, int player) {
    InputMode combined;
    for (const InputModeProvider provider : get_input_mode_providers()) {
        const InputMode mode = provider(world, player);
        combined.is_pointer_in_screen_space |= mode.is_pointer_in_screen_space;
        combined.is_typing |= mode.is_typing;
        if (!combined.screen_pointer) {
            combined.screen_pointer = mode.screen_pointer;
        }
    }
    return combined;
}

}  // namespace pinwheel
