#pragma once

// All that a game's rules may use, and no view or controller.

#include <pinwheel/assets/assets.hpp>
#include <pinwheel/components/camera.hpp>
#include <pinwheel/components/light.hpp>
#include <pinwheel/components/material.hpp>
#include <pinwheel/components/online.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/text_format.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include <pinwheel/model/plugins/physics.hpp>
#include <pinwheel/model/plugins/screens.hpp>
#include <pinwheel/model/plugins/timers.hpp>
#include <pinwheel/model/plugins/widgets.hpp>
#include <pinwheel/reflection/enum_array.hpp>
#include <pinwheel/reflection/grid.hpp>
#include <pinwheel/state/changes.hpp>
#include <pinwheel/tiles/field_of_view.hpp>
#include <pinwheel/tiles/labyrinth.hpp>
#include <pinwheel/tiles/paths.hpp>
