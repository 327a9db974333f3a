#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/grid.hpp>
#include "core/cached.hpp"
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::detail {
namespace {

std::size_t count_cells(int width, int height) {
    if (width < 0 || height < 0 || std::int64_t{width} * height > std::int64_t{GridPages::max_cells}) {
        throw Error{format_text("a grid cannot be {}x{}; it holds 0 to {} cells", width, height, GridPages::max_cells)};
    }
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
}

std::shared_ptr<GridPages::Page> make_page(std::span<const std::byte> bytes) {
    auto page = std::make_shared<GridPages::Page>();
    page->bytes.assign(bytes.begin(), bytes.end());
    return page;
}

// use_count alone orders nothing. Dropping a copy does, so another thread's last read comes before our write.
template <class T>
bool is_only_owner(const std::shared_ptr<T>& pointer) {
    return std::shared_ptr<T>{pointer}.use_count() == 2;
}

}  // namespace

GridPages::GridPages(int width, int height, std::span<const std::byte> value) {
    const std::size_t cells = count_cells(width, height);
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; i < std::min(cells, page_cells); ++i) {
        bytes.insert(bytes.end(), value.begin(), value.end());
    }
    std::vector pages(cells / page_cells, make_page(bytes));
    if (const std::size_t rest = cells % page_cells; rest != 0) {
        pages.push_back(make_page(std::span{bytes}.first(rest * value.size())));
    }
    table_.reset(new Table{width, height, std::move(pages)});
}

GridPages::GridPages(int width, int height, std::size_t cell_size, std::span<const std::byte> cells) {
    if (cells.size() != count_cells(width, height) * cell_size) {
        throw Error{format_text("a grid of {}x{} was given {} cells", width, height, cells.size() / cell_size)};
    }
    table_.reset(new Table{width, height, {}});
    for (std::size_t at = 0; at < cells.size(); at += page_cells * cell_size) {
        table_->pages.push_back(make_page(cells.subspan(at, std::min(page_cells * cell_size, cells.size() - at))));
    }
}

void GridPages::write(Cell cell, std::span<const std::byte> value) {
    if (std::memcmp(read(cell, value.size()), value.data(), value.size()) == 0) {
        return;
    }
    if (!is_only_owner(table_)) {
        table_.reset(new Table{table_->width, table_->height, table_->pages});
    }
    const std::size_t index = index_of(cell);
    std::shared_ptr<Page>& page = table_->pages[index / page_cells];
    if (!is_only_owner(page)) {
        page = make_page(page->bytes);
    }
    std::memcpy(page->bytes.data() + index % page_cells * value.size(), value.data(), value.size());
    page->hash.store(0, std::memory_order_relaxed);
    table_->hash.store(0, std::memory_order_relaxed);
}

std::uint64_t GridPages::hash(const Type& cell_type) const {
    if (pages().empty()) {
        return 0;
    }
    return cached(table_->hash, [&] {
        BinaryWriter hashes;
        for (const auto& page : table_->pages) {
            hashes.fixed(cached(page->hash, [&] {
                return hash_values(cell_type, page->bytes.data(), page->bytes.size() / cell_type.size);
            }));
        }
        return hash_bytes(hashes.bytes);
    });
}

void GridPages::throw_out_of_range(long double value, std::int64_t min, std::uint64_t max) {
    throw Error{format_text("value {:.20g} does not fit in a cell of this Grid (valid: {} to {})", value, min, max)};
}

void GridPages::throw_outside(Cell cell) const {
    throw Error{format_text("cell ({}, {}) is outside a grid of {}x{}", cell.x, cell.y, width(), height())};
}

std::span<const std::shared_ptr<GridPages::Page>> GridPages::pages() const {
    return table_ ? table_->pages : std::span<const std::shared_ptr<Page>>{};
}

}  // namespace pinwheel::detail
