#include <algorithm>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/views/tools/inspector.hpp>
#include "views/tool_style.hpp"
#include "views/tools/inspector_view_model.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_inspector_columns = 50;
constexpr float rows_per_notch = 3;

/// The entity whose collider contains `point`, or else the nearest one within `max_distance`.
Entity pick_entity(const Snapshot& world, Vec2 point, float max_distance) {
    Entity best;
    std::pair best_rank{true, max_distance};
    world.each([&](Entity entity, const Position& position, const Collider* collider) {
        const std::pair rank{collider == nullptr || !collider->bounds(position).contains(point),
                             length(position - point)};
        if (rank <= best_rank) {
            best = entity;
            best_rank = rank;
        }
    });
    return best;
}

void draw_hit_box(const Canvas& scene, const Collider& collider, Vec2 position, float thickness) {
    if (collider.round) {
        scene.ring(position + collider.offset, collider.size.x / 2, tool_style::hit_box, thickness);
    } else {
        scene.outline(collider.bounds(position), tool_style::hit_box, thickness);
    }
}

void draw_hit_boxes(const Paint& paint, const Canvas& scene, float thickness) {
    paint.world.each([&](Entity entity, const Position&, const Collider& collider) {
        draw_hit_box(scene, collider, paint.position(entity), thickness);
    });
    paint.world.each([&](Entity entity, const Position&, const MoreColliders& more) {
        for (const Collider& collider : more.list) {
            draw_hit_box(scene, collider, paint.position(entity), thickness);
        }
    });
}

}  // namespace

class Inspector::Impl {
public:
    explicit Impl(Bus& bus)
        : bus_{bus},
          subscriptions_{bus.on<KeyDown>([this](const KeyDown& down) { handle_key(down.key); }),
                         bus.on<PointerMoved>([this](const PointerMoved& moved) { pointer_ = moved; }),
                         bus.on<ButtonDown>([this](const ButtonDown& down) { handle_click(down.button); }),
                         bus.on<WheelTurned>([this](const WheelTurned& wheel) { handle_wheel(wheel.notches); }),
                         bus.on<Confirmed>([this](const Confirmed& tick) { view_model_.record_tick(tick); }),
                         bus.on<Restored>([this](const Restored& event) {
                             view_model_.discard_events_after(event.snapshot.tick());
                         }),
                         bus.on<ProfileReport>([this](const ProfileReport& profile) { view_model_.profile = profile; }),
                         bus.on<Paint>([this](const Paint& paint) { draw(paint); })} {}

private:
    void handle_key(Key key) {
        if (key == Key::f1) {
            is_open_ = !is_open_;
            world_ = {};
            bus_.post(MouseCaptured{is_open_});
            bus_.post(SetProfiling{is_open_});
        }
    }

    void handle_wheel(float notches) { view_model_.scroll -= is_open_ ? rows_per_notch * notches : 0; }

    void handle_click(Mouse button) {
        if (!is_open_ || button != Mouse::left) {
            return;
        }
        if (!panel_.contains(pointer_.screen)) {
            view_model_.selected = pick_entity(world_, pointer_.world, 5 * text_size_);
        } else if (const auto row = static_cast<std::size_t>(pointer_.screen.y / get_row_height());
                   row < rows_.size()) {
            view_model_.handle_click(rows_[row]);
        }
    }

    [[nodiscard]] float get_row_height() const { return text_size_ * tool_style::line_height; }

    void draw(const Paint& paint) {
        if (!is_open_) {
            return;
        }
        world_ = paint.world;
        text_size_ = tool_style::get_text_size(paint.size);
        const Canvas scene = paint.scene.layer(tool_style::layer);
        draw_hit_boxes(paint, scene, text_size_ / 8);
        if (world_.has<Position>(view_model_.selected)) {
            scene.ring(paint.position(view_model_.selected), 3 * text_size_, tool_style::accent, text_size_ / 4);
        }
        draw_panel(paint);
    }

    void draw_panel(const Paint& paint) {
        // A proportional font has no column width, so that of a digit stands for it.
        const float advance = std::max(paint.canvas.measure("0", {.size = text_size_}).x, text_size_ / 2);
        const std::size_t column_count =
            std::min(max_inspector_columns, static_cast<std::size_t>(paint.size.x / 2 / advance));
        const float width = static_cast<float>(column_count + 1) * advance;
        panel_ = {paint.size.x - width, 0, width, paint.size.y};
        paint.insets.reserve_right(width);
        const float available_height = paint.size.y - tool_style::get_time_bar_height(paint.size);
        rows_ = view_model_.build_rows(world_, column_count,
                                       static_cast<std::size_t>(std::max(1.0F, available_height / get_row_height())));

        const Canvas canvas = paint.canvas.layer(tool_style::layer);
        canvas.rect(panel_, tool_style::panel);
        Rect area{panel_.x, 0, width, get_row_height()};
        for (const InspectorViewModel::Row& row : rows_) {
            if (row.heading) {
                canvas.rect(area, tool_style::highlight);
            }
            const bool is_highlighted = row.heading || (row.entity && row.entity == view_model_.selected);
            canvas.text(area.corner() + Vec2{advance / 2, text_size_ / 8}, row.text,
                        {.size = text_size_, .color = is_highlighted ? tool_style::accent : tool_style::normal_text});
            area.y += area.height;
        }
    }

    Bus& bus_;
    bool is_open_ = false;
    InspectorViewModel view_model_;
    PointerMoved pointer_;

    // The state of the last frame, against which clicks are resolved.
    Snapshot world_;
    std::vector<InspectorViewModel::Row> rows_;
    Rect panel_;
    float text_size_ = 8;

    std::array<Subscription, 8> subscriptions_;
};

Inspector::Inspector(Bus& bus) : impl_{std::make_shared<Impl>(bus)} {}

Inspector::~Inspector() = default;

}  // namespace pinwheel
