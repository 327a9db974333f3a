#pragma once

#include <pinwheel/state/pages.hpp>

namespace pinwheel {

/// As a parameter of an `each` function, leaves out the entities that have a T.
template <class T>
struct Without {};

namespace detail {

enum class TermFilter : std::uint8_t { nothing, present, absent };

/// What one parameter of an `each` function requires of an entity.
struct Term {
    const std::uint32_t* number = nullptr;  // Read at each use: a loop may run before its type is registered.
    TermFilter filter = TermFilter::nothing;
    bool writes = false;
};

enum class ParameterKind : std::uint8_t { entity, required, optional, excluded };

template <class T, ParameterKind parameter_kind, bool param_writes>
struct ParamOf {
    static_assert(Described<T>, "this type is not described: add PINWHEEL_DESCRIBE(Type, fields...) after it");
    using Component = T;
    static constexpr ParameterKind kind = parameter_kind;
    static constexpr bool writes = param_writes;
    static constexpr Term term{&number_of<T>,
                               kind == ParameterKind::excluded   ? TermFilter::absent
                               : kind == ParameterKind::optional ? TermFilter::nothing
                                                                 : TermFilter::present,
                               writes && !std::is_empty_v<T>};
};

template <class P>
struct Param : ParamOf<P, ParameterKind::required, false> {
    static_assert(std::is_reference_v<P>, "each takes a component by reference: a copy would lose what you write");
};
template <class T>
struct Param<T&> : ParamOf<std::remove_const_t<T>, ParameterKind::required, !std::is_const_v<T>> {};
template <class T>
struct Param<T*> : ParamOf<std::remove_const_t<T>, ParameterKind::optional, !std::is_const_v<T>> {};
template <class T>
struct Param<Without<T>> : ParamOf<T, ParameterKind::excluded, false> {};
template <>
struct Param<Entity> : ParamOf<EntityAlive, ParameterKind::entity, false> {};
template <>
struct Param<const Entity&> : Param<Entity> {};

template <class... Ps>
struct Params {
    // A loop that requires no component still visits only live entities.
    static constexpr bool requires_component = ((Param<Ps>::term.filter == TermFilter::present) || ...);
    static constexpr std::array<Term, sizeof...(Ps) + 1> all{Param<Ps>::term..., Param<Entity>::term};
    static constexpr std::span<const Term> terms{all.data(), sizeof...(Ps) + (requires_component ? 0 : 1)};
    static constexpr bool writes = (Param<Ps>::writes || ...);
};

template <class R, class... Ps>
Params<Ps...> params_of(R (*)(Ps...));
template <class R, class C, class... Ps>
Params<Ps...> params_of(R (C::*)(Ps...));
template <class R, class C, class... Ps>
Params<Ps...> params_of(R (C::*)(Ps...) const);
template <class F>
auto params_of(const F&) -> decltype(params_of(&F::operator()));

template <class F>
auto params_for() {
    if constexpr (requires(F function) { params_of(function); }) {
        return decltype(params_of(std::declval<F>())){};
    } else {
        static_assert(sizeof(F) == 0, "each needs the types of the parameters: write them out in place of auto");
    }
}

/// The slots of a page that meet the terms. `page_of(number)` gives that column's page there, or null.
template <class PageOf>
PageBits match(std::span<const Term> terms, const PageOf& page_of) {
    PageBits matches;
    matches.fill(full_word);
    for (const Term& term : terms) {
        const auto* page = term.filter == TermFilter::nothing ? nullptr : page_of(*term.number);
        if (page == nullptr && term.filter == TermFilter::present) {
            return {};
        }
        const std::uint64_t flip = term.filter == TermFilter::absent ? full_word : 0;
        for (std::uint32_t word = 0; page != nullptr && word < page_words; ++word) {
            matches[word] &= page->present[word] ^ flip;
        }
    }
    return matches;
}

/// How many pages may hold a match. `length_of(number)` gives the length of that column.
template <class LengthOf>
std::size_t page_count(std::span<const Term> terms, const LengthOf& length_of) {
    std::size_t pages = ~std::size_t{0};
    for (const Term& term : terms) {
        if (term.filter == TermFilter::present && length_of(*term.number) < pages) {
            pages = length_of(*term.number);
        }
    }
    return pages;
}

[[noreturn]] void throw_missing(Entity entity, bool alive, const Type& type);
[[noreturn]] void throw_not_single(const Type& type, std::size_t count);

}  // namespace detail

}  // namespace pinwheel
