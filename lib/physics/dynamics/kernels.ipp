// All kernels for one SIMD width. simd_kernels.cpp includes this file once for each, in its own namespace.

// clang-format off
#include "physics/dynamics/wide_math.ipp"
#include "physics/dynamics/manifold_kernel.ipp"
#include "physics/dynamics/constraint_batch.ipp"
#include "physics/dynamics/contact_kernel.ipp"
#include "physics/dynamics/joint_kernel.ipp"
#include "physics/dynamics/substep_kernel.ipp"
// clang-format on

constexpr SimdKernels kernels{solve_group, collide_quadrilaterals};
