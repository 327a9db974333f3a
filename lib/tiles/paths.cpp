#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <deque>
#include <pinwheel/core/error.hpp>
#include <pinwheel/tiles/paths.hpp>
#include <unordered_map>
#include "core/format.hpp"

namespace pinwheel {
namespace {

using Cost = std::uint64_t;

// The ratio approximates √2 closely enough that sums order as the true lengths do, on any map that a Grid can hold.
constexpr Cost straight_cost = 93'222'358;
constexpr Cost diagonal_cost = 131'836'323;
constexpr Cost infinite_cost = (Cost{1} << 56) - 1;

// Diagonal step 4 + n lies between straight steps n and n + 1. The last step is the zero offset.
constexpr std::array<Cell, 9> path_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0}}};
constexpr unsigned no_step = 8;

constexpr Cost get_step_cost(unsigned step) {
    return straight_cost + step / 4 * (diagonal_cost - straight_cost);
}

/// The search state of one tile.
struct PathNode {
    Cost cost : 56 = infinite_cost;
    Cost step : 4 = no_step;  // The index in `steps` by which the search reached this tile.
    Cost passable : 1 = 0;
    Cost is_closed : 1 = 0;
};

/// The nodes of a square of tiles. A search allocates only the blocks that it reaches.
struct NodeBlock {
    static constexpr int shift = 4;
    static constexpr int side = 1 << shift;

    static Cell get_block_coordinates(Cell cell) { return {cell.x >> shift, cell.y >> shift}; }
    /// Whether all of a tile's neighbours are in its own block.
    static bool is_interior(Cell cell) { return std::min((cell.x + 1) & (side - 1), (cell.y + 1) & (side - 1)) > 1; }
    static std::size_t get_index(Cell cell) {
        return static_cast<std::size_t>((cell.y & (side - 1)) * side + (cell.x & (side - 1)));
    }

    std::array<NodeBlock*, 9> neighbours{};  // 3x3, with this block in the centre. Null until first used.
    std::array<PathNode, std::size_t{side} * side> nodes{};
};

struct CellHash {
    std::size_t operator()(Cell cell) const noexcept {
        return static_cast<std::size_t>(cell.y) * 65'599 + static_cast<std::size_t>(cell.x);
    }
};

/// Never iterated, so its order affects no result.
using NodeBlocks = std::unordered_map<Cell, NodeBlock, CellHash>;

const PathNode* find_closed_node(const NodeBlocks& blocks, Cell cell) {
    const auto found = blocks.find(NodeBlock::get_block_coordinates(cell));
    const PathNode* node = found != blocks.end() ? &found->second.nodes[NodeBlock::get_index(cell)] : nullptr;
    return node != nullptr && node->is_closed != 0 ? node : nullptr;
}

double get_length(const PathNode& node) {
    return static_cast<double>(node.cost) / straight_cost;
}

/// An element of the open set.
struct OpenNode {
    Cost estimate = 0;
    Cell cell{};
    NodeBlock* block = nullptr;
};

/// A bucket queue. On a grid, a step increases the estimate by one of at most six amounts, and nodes are popped in
/// order of estimate. So the nodes with the same increase are pushed in sorted order, and no heap is needed.
class OpenSet {
public:
    void push(OpenNode open_node, Cost increase) {
        if (increase == 0) {
            zero_increase_nodes_.push_back(open_node);
            return;
        }
        const auto bucket = std::ranges::find(buckets_, increase, &Bucket::increase);
        (bucket != buckets_.end() ? *bucket : buckets_.emplace_back(Bucket{increase, {}})).nodes.push_back(open_node);
    }

    /// Pops a node with the lowest estimate. Returns false if the set is empty.
    bool pop(OpenNode& open_node) {
        if (!zero_increase_nodes_.empty()) {
            open_node = zero_increase_nodes_.back();
            zero_increase_nodes_.pop_back();
            return true;
        }
        std::deque<OpenNode>* best = nullptr;
        for (Bucket& bucket : buckets_) {
            if (!bucket.nodes.empty() && (best == nullptr || bucket.nodes.front().estimate < best->front().estimate)) {
                best = &bucket.nodes;
            }
        }
        if (best != nullptr) {
            open_node = best->front();
            best->pop_front();
        }
        return best != nullptr;
    }

private:
    struct Bucket {
        Cost increase = 0;
        std::deque<OpenNode> nodes;
    };

    std::vector<OpenNode> zero_increase_nodes_;  // LIFO, so open terrain is crossed without expanding ties.
    std::vector<Bucket> buckets_;
};

/// A* towards a target, or Dijkstra's search without one. It runs outwards from the goals, so that each node's
/// step, taken backwards, leads to them.
class PathSearch {
public:
    PathSearch(const TileMap& map, PathOptions options, std::optional<Cell> target)
        : map_{map}, ways_{options.ways}, target_{target} {
        if (options.range) {
            if (*options.range < 0) {
                throw Error{format_text("PathOptions::range must be 0 or more, not {}", *options.range)};
            }
            max_cost_ = std::min(max_cost_, static_cast<Cost>(*options.range) * straight_cost);
        }
    }

    NodeBlocks run(std::span<const Cell> goals) && {
        for (const Cell goal : goals) {
            if (map_.passable(goal) && estimate_remaining_cost(goal) <= max_cost_) {
                NodeBlock& block = get_block(NodeBlock::get_block_coordinates(goal));
                block.nodes[NodeBlock::get_index(goal)].cost = 0;
                open_set_.push({estimate_remaining_cost(goal), goal, &block}, 0);
            }
        }
        for (OpenNode open_node; open_set_.pop(open_node);) {
            PathNode& node = open_node.block->nodes[NodeBlock::get_index(open_node.cell)];
            if (node.is_closed == 0) {
                const Cost cost = node.cost;
                node.is_closed = 1;
                if (open_node.cell == target_) {
                    break;
                }
                ways_ == Ways::four ? expand<4>(open_node, cost) : expand<8>(open_node, cost);
            }
        }
        return std::move(blocks_);
    }

private:
    /// Expands a node. It uses bit masks, because a branch for each neighbour would often be mispredicted.
    template <unsigned step_count>
    void expand(const OpenNode& from, Cost cost) {
        unsigned passable_mask = 0;
        unsigned improved_mask = 0;
        const auto test_neighbour = [&](unsigned step, const PathNode& node) {
            passable_mask |= static_cast<unsigned>(node.passable) << step;
            improved_mask |= static_cast<unsigned>(cost + get_step_cost(step) < node.cost) << step;
        };
        if (NodeBlock::is_interior(from.cell)) {
            const PathNode* centre = &from.block->nodes[NodeBlock::get_index(from.cell)];
#pragma GCC unroll 8
            for (unsigned step = 0; step < step_count; ++step) {
                test_neighbour(step, centre[path_steps[step].y * NodeBlock::side + path_steps[step].x]);
            }
        } else {
#pragma GCC unroll 8
            for (unsigned step = 0; step < step_count; ++step) {
                const Cell cell = from.cell + path_steps[step];
                test_neighbour(step, get_neighbour_block(from, cell).nodes[NodeBlock::get_index(cell)]);
            }
        }
        const unsigned straight_mask = passable_mask & 0xF;
        const unsigned diagonal_mask = straight_mask & (straight_mask >> 1 | straight_mask << 3);
        for (unsigned remaining_mask = passable_mask & improved_mask & (straight_mask | diagonal_mask << 4);
             remaining_mask != 0; remaining_mask &= remaining_mask - 1) {
            const auto step = static_cast<unsigned>(std::countr_zero(remaining_mask));
            relax(from, step, cost + get_step_cost(step));
        }
    }

    void relax(const OpenNode& from, unsigned step, Cost cost) {
        const Cell cell = from.cell + path_steps[step];
        if (const Cost estimate = cost + estimate_remaining_cost(cell); estimate <= max_cost_) {
            NodeBlock& block = get_neighbour_block(from, cell);
            block.nodes[NodeBlock::get_index(cell)] = {.cost = cost, .step = step, .passable = 1};
            open_set_.push({estimate, cell, &block}, estimate - from.estimate);
        }
    }

    NodeBlock& get_neighbour_block(const OpenNode& from, Cell cell) {
        const Cell offset = NodeBlock::get_block_coordinates(cell) - NodeBlock::get_block_coordinates(from.cell);
        NodeBlock*& block = from.block->neighbours[static_cast<std::size_t>(offset.y * 3 + offset.x + 4)];
        if (block == nullptr) {
            block = &get_block(NodeBlock::get_block_coordinates(cell));
        }
        return *block;
    }

    /// The heuristic: the cost to the target on a map without walls.
    [[nodiscard]] Cost estimate_remaining_cost(Cell cell) const {
        if (!target_) {
            return 0;
        }
        const auto distance_x = static_cast<Cost>(std::abs(cell.x - target_->x));
        const auto distance_y = static_cast<Cost>(std::abs(cell.y - target_->y));
        const Cost diagonal_saving =
            ways_ == Ways::eight ? std::min(distance_x, distance_y) * (2 * straight_cost - diagonal_cost) : 0;
        return (distance_x + distance_y) * straight_cost - diagonal_saving;
    }

    NodeBlock& get_block(Cell coordinates) {
        const auto [found, is_new] = blocks_.try_emplace(coordinates);
        for (int y = 0; is_new && y < NodeBlock::side; ++y) {
            for (int x = 0; x < NodeBlock::side; ++x) {
                const Cell cell{coordinates.x * NodeBlock::side + x, coordinates.y * NodeBlock::side + y};
                found->second.nodes[NodeBlock::get_index(cell)] = {.passable = map_.passable(cell) ? 1U : 0U};
            }
        }
        return found->second;
    }

    const TileMap& map_;
    Ways ways_;
    std::optional<Cell> target_;
    Cost max_cost_ = infinite_cost;
    NodeBlocks blocks_;
    OpenSet open_set_;
};

}  // namespace

std::optional<Path> find_path(const TileMap& map, Cell from, Cell to, PathOptions options) {
    PathSearch search{map, options, from};
    if (!map.passable(from)) {
        return {};
    }
    const NodeBlocks blocks = std::move(search).run({&to, 1});
    const PathNode* node = find_closed_node(blocks, from);
    if (node == nullptr) {
        return {};
    }
    Path path{.cells = {from}, .length = get_length(*node)};
    for (; node->step != no_step; node = find_closed_node(blocks, path.cells.back())) {
        path.cells.push_back(path.cells.back() - path_steps[node->step]);
    }
    return path;
}

struct DistanceField::Result {
    NodeBlocks blocks;
};

DistanceField::DistanceField(const TileMap& map, const std::vector<Cell>& goals, PathOptions options)
    : result_{std::make_shared<Result>(Result{PathSearch{map, options, {}}.run(goals)})} {}

std::optional<double> DistanceField::distance(Cell from) const {
    const PathNode* node = find_closed_node(result_->blocks, from);
    return node != nullptr ? std::optional{get_length(*node)} : std::nullopt;
}

std::optional<Cell> DistanceField::next(Cell from) const {
    const PathNode* node = find_closed_node(result_->blocks, from);
    return node != nullptr ? std::optional{from - path_steps[node->step]} : std::nullopt;
}

}  // namespace pinwheel
