#include <pinwheel/sfml/window.hpp>
#include "app/session.hpp"

namespace pinwheel {

void configure_window(Session& session) {
    if (!session.flags.headless) {
        WindowOptions options = session.settings.window;
        if (!session.flags.screenshot.empty()) {
            options.screenshot = session.flags.screenshot;
        }
        session.attach<Window>(std::move(options));
    }
}

}  // namespace pinwheel
