// A scrolling level of four tile layers and 5,000 moving sprites, in a real window under software GL.

#include "sprite_scene.hpp"

int main() {
    use_virtual_display();
    PinwheelWindow window;
    const SpriteScene scene{5000, {1, 0.5F, 0.25F, 0.1F}};
    scene.compare_with_love("Drawing: a scrolling level of four tile layers and 5,000 sprites, a frame", window, 30, 7);
}
