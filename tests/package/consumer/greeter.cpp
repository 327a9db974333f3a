#include <cstdio>
#include <pinwheel/assets/assets.hpp>

int main() {
    const std::string_view greeting = pinwheel::asset("words/a greeting.txt");
    std::fwrite(greeting.data(), 1, greeting.size(), stdout);
}
