#pragma once

#include <pinwheel/pinwheel.hpp>

void paint_monkeys(const pinwheel::Paint& paint);

void paint_traps(const pinwheel::Paint& paint);
