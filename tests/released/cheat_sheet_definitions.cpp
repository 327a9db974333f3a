// Defines what cheat_sheet.cpp only declares, so that the linker must resolve every call that it makes into pinwheel.

#include "cheat_sheet.cpp"  // NOLINT(bugprone-suspicious-include)

MyView::MyView(pw::Bus& /*bus*/, int /*number*/) {}
void rule(pw::World& /*world*/) {}
int score_of(const pw::Snapshot& /*world*/) {
    return 0;
}

pw::Vec2 at, to, size;
pw::Rect area;
pw::Color color;
pw::Cell cell, goal;
pw::Entity other;
pw::Snapshot before;
std::vector<int> cards;
float angle, radius, thickness;
int player, ticks, frame;
bool hard;

int main() {}
