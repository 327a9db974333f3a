#pragma once

namespace pinwheel {

struct Type;

namespace detail {
/// Carries a type to a function that is found by argument-dependent lookup.
template <class T>
struct Tag {};
}  // namespace detail

}  // namespace pinwheel

/// PINWHEEL_DESCRIBE for the library's own public types. In a header it only declares the description, so that no game
/// pays to compile it. The build generates one source file for each directory that defines them: see
/// lib/CMakeLists.txt.
#define PINWHEEL_DESCRIBE_BUILTIN(T, ...) const ::pinwheel::Type& pinwheel_type(::pinwheel::detail::Tag<T>);
