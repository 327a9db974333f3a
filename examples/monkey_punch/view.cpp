#include "view.hpp"
#include "traps.hpp"

namespace {

float shudder(const Stunned* stunned) {
    const bool just_hit = stunned != nullptr && stunned->ticks_left > Stunned{}.ticks_left - 12;
    return just_hit ? 3 * pw::sin(static_cast<float>(stunned->ticks_left) * 2) : 0;
}

void paint_face(const pw::Canvas& scene, pw::Vec2 at, const Monkey& monkey, const Stunned* stunned) {
    for (const float side : {-12.0F, 12.0F}) {
        const pw::Vec2 eye = at + pw::Vec2{side, -10};
        const pw::Vec2 gaze = stunned != nullptr ? 2 * pw::direction(static_cast<float>(stunned->ticks_left) / side * 4)
                                                 : pw::Vec2{monkey.speed, 0};
        scene.ring(eye, 7, pw::colors::white, 2);
        scene.circle(eye + gaze, 2, pw::colors::white);
    }
    if (stunned != nullptr) {
        scene.arc(at + pw::Vec2{0, 26}, 14, 1.2F * pw::pi, 1.8F * pw::pi, pw::colors::white, 2);
    } else {
        scene.arc(at + pw::Vec2{0, 4}, 17, 0.15F * pw::pi, 0.85F * pw::pi, pw::colors::white, 2);
    }
}

void paint_trap(const pw::Canvas& scene, pw::Vec2 at, const Trap& trap) {
    const pw::Color color = trap.armed ? pw::colors::yellow : pw::colors::gray;
    const float gap = trap.armed ? 4 : -1;
    scene.outline(pw::Rect::around(at, trap_size), color, 2);
    for (const float x : {-5.0F, 0.0F, 5.0F}) {
        for (const float jaw : {-1.0F, 1.0F}) {
            const pw::Vec2 root = at + pw::Vec2{x, 8 * jaw};
            scene.polygon({root - pw::Vec2{2.5F, 0}, root + pw::Vec2{2.5F, 0}, at + pw::Vec2{x, gap * jaw}}, color);
        }
    }
}

}  // namespace

void paint_monkeys(const pw::Paint& paint) {
    paint.world.each([&](pw::Entity entity, const Monkey& monkey, const Stunned* stunned) {
        pw::Vec2 at = paint.position(entity);
        at.x += shudder(stunned);
        paint.scene.circle(at, monkey_size.x / 2, stunned != nullptr ? pw::colors::red : pw::colors::blue);
        paint_face(paint.scene, at, monkey, stunned);
    });
}

void paint_traps(const pw::Paint& paint) {
    paint.world.each([&](const Trap& trap, const pw::Position& at) { paint_trap(paint.scene, at, trap); });
}
