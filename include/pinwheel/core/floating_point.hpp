#pragma once

// Replays and multiplayer need the same bits on every machine, so arithmetic must follow IEEE 754 exactly.

#include <cfloat>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "pinwheel cannot be built with -ffast-math or its parts, such as -funsafe-math-optimizations, -freciprocal-math"
#elif FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
#error "pinwheel cannot be built with x87 arithmetic: use -msse2 -mfpmath=sse"
#elif defined(__GCC_IEC_559) && __GCC_IEC_559 == 0
#error "pinwheel cannot be built with a flag that departs from IEEE 754, such as -fsingle-precision-constant"
#endif

// Clang defines no macro for the parts of -ffast-math, so they are switched off for the rest of the file.
#ifdef __clang__
#pragma float_control(precise, on)
#pragma clang fp contract(off)
#endif
