#pragma once

#include <atomic>
#include <cstring>
#include <limits>
#include <memory>
#include <pinwheel/reflection/describe.hpp>
#include <vector>

namespace pinwheel {

/// The coordinates of a cell in a Grid: column `x` and row `y`, from 0.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr auto operator<=>(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};
PINWHEEL_DESCRIBE_BUILTIN(Cell, x, y)

namespace detail {

/// Whether `Number` converts implicitly to the different integer type `T`, possibly with a change of value.
template <class Number, class T>
concept NarrowsTo = std::is_integral_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<Number, T> &&
                    (std::is_arithmetic_v<Number> || std::is_enum_v<Number>) && std::is_convertible_v<Number, T>;

/// A Grid without its element type. Cells are stored in row-major order, in copy-on-write pages.
/// No reference to a cell is exposed, so page sharing is not observable.
class GridPages {
public:
    static constexpr std::size_t page_cells = 4096;
    static constexpr std::size_t max_cells = std::size_t{1} << 28;

    struct Page {
        std::vector<std::byte> bytes;
        mutable std::atomic<std::uint64_t> hash{0};  // 0 until it is known
    };

    GridPages() = default;
    /// Every cell is `value`.
    GridPages(int width, int height, std::span<const std::byte> value);
    /// `cells` holds every cell, row by row.
    GridPages(int width, int height, std::size_t cell_size, std::span<const std::byte> cells);

    /// The size in cells.
    [[nodiscard]] int width() const { return table_ ? table_->width : 0; }
    [[nodiscard]] int height() const { return table_ ? table_->height : 0; }
    /// Whether the cell is on the grid.
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
    }
    /// Two grids with the same page at one index have equal cells there, so a cache can skip it.
    [[nodiscard]] std::span<const std::shared_ptr<Page>> pages() const;
    [[nodiscard]] std::uint64_t hash(const Type& cell_type) const;

protected:
    [[nodiscard]] const std::byte* read(Cell cell, std::size_t cell_size) const {
        if (!contains(cell)) {
            throw_outside(cell);
        }
        const std::size_t index = index_of(cell);
        return table_->pages[index / page_cells]->bytes.data() + index % page_cells * cell_size;
    }
    void write(Cell cell, std::span<const std::byte> value);

    /// Converts `value` to the cell type `T`. Throws `Error` if the integer does not fit.
    template <class T, class Number>
    static T narrow(Number value) {
        if constexpr (std::is_enum_v<Number>) {
            return narrow<T>(static_cast<std::underlying_type_t<Number>>(value));
        } else {
            using Limits = std::numeric_limits<T>;
            bool fits = false;
            if constexpr (std::is_floating_point_v<Number>) {
                const long double wide = value;
                fits = wide > Limits::min() - 1.0L && wide < Limits::max() + 1.0L;
            } else {
                fits = static_cast<Number>(static_cast<T>(value)) == value;
            }
            if (!fits) {
                throw_out_of_range(static_cast<long double>(value), Limits::min(), Limits::max());
            }
            return static_cast<T>(value);
        }
    }

private:
    [[noreturn]] static void throw_out_of_range(long double value, std::int64_t min, std::uint64_t max);

    struct Table {
        int width = 0;
        int height = 0;
        std::vector<std::shared_ptr<Page>> pages;
        mutable std::atomic<std::uint64_t> hash{0};
    };

    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(std::int64_t{cell.y} * table_->width + cell.x);
    }
    [[noreturn]] void throw_outside(Cell cell) const;

    std::shared_ptr<Table> table_;
};

}  // namespace detail

/// A large two-dimensional array that is cheap to keep in a world: writing one cell costs the next snapshot and
/// hash one page of 4,096 cells, not the whole.
template <class T>
class Grid : public detail::GridPages {
    static_assert(std::is_trivially_copyable_v<T>, "a Grid holds numbers, enums and structs of them");

public:
    Grid() = default;
    /// A grid of `width` x `height` copies of `value`. Throws `Error` if a size is negative or there are over 2^28
    /// cells.
    Grid(int width, int height, const T& value = T()) : GridPages{width, height, std::as_bytes(std::span{&value, 1})} {}
    /// The same for a number of another type. Throws `Error` if `value` does not fit in `T`.
    template <detail::NarrowsTo<T> Number>
    Grid(int width, int height, Number value) : Grid(width, height, narrow<T>(value)) {}
    /// A grid of `cells`, in row-major order. Throws `Error` unless there are `width` x `height` of them.
    Grid(int width, int height, std::span<const T> cells) : GridPages{width, height, sizeof(T), std::as_bytes(cells)} {}

    /// Returns the value of `cell`. Throws `Error` if `cell` is outside the grid.
    [[nodiscard]] T get(Cell cell) const { return detail::as<T>(read(cell, sizeof(T))); }
    /// Writes `value` to `cell`. Throws `Error` if `cell` is outside the grid.
    void set(Cell cell, const T& value) { write(cell, std::as_bytes(std::span{&value, 1})); }
    /// Writes a number of another type to a grid of integers. Also throws `Error` if `value` does not fit in `T`.
    template <detail::NarrowsTo<T> Number>
    void set(Cell cell, Number value) {
        set(cell, narrow<T>(value));
    }
};

namespace detail {

template <class T>
Type make_container_type(Tag<Grid<T>> /*type*/) {
    Type type = make_type_info<Grid<T>, Kind::grid>();
    type.elements.type = element_type<T>;
    return type;
}

}  // namespace detail

}  // namespace pinwheel
