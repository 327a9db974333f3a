#include <algorithm>
#include <pinwheel/core/error.hpp>

namespace pinwheel {

std::string list_choices(std::vector<std::string> choices) {
    std::ranges::sort(choices);
    std::string list;
    for (const std::string& choice : choices) {
        list += (list.empty() ? "" : ", ") + choice;
    }
    return list.empty() ? "none" : list;
}

}  // namespace pinwheel
