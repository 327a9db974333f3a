#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/model/game.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

std::vector<PluginDeclaration>& get_plugin_declarations() {
    static std::vector<PluginDeclaration> declarations;
    return declarations;
}

}  // namespace

bool declare_plugin(PluginDeclaration declaration) {
    get_plugin_declarations().push_back(std::move(declaration));
    return true;
}

void Game::check_plugins(const std::function<bool(const Type&)>& is_used) const {
    const auto is_enabled = [this](const PluginDeclaration& declaration) {
        return std::ranges::contains(plugins_, declaration.plugin, &Plugin::function);
    };
    const auto is_shared = [&](const Type* type) {
        return std::ranges::any_of(get_plugin_declarations(), [&](const PluginDeclaration& declaration) {
            return is_enabled(declaration) && std::ranges::contains(declaration.shared_types, type);
        });
    };
    for (const PluginDeclaration& declaration : get_plugin_declarations()) {
        if (is_enabled(declaration)) {
            continue;
        }
        for (const Type* type : declaration.types) {
            if (is_used(*type) && !is_shared(type)) {
                throw Error{format_text("the game uses {}{}, which needs game.use({})", type->builtin ? "pw::" : "",
                                        type->name, declaration.name)};
            }
        }
    }
}

}  // namespace pinwheel
