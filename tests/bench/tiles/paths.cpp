// Shortest paths on a generated labyrinth, against Boost.Graph. The peer's graph and buffers are built beforehand.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <numbers>
#include <pinwheel/tiles/field_of_view.hpp>
#include <pinwheel/tiles/labyrinth.hpp>
#include <pinwheel/tiles/paths.hpp>
#include "compare.hpp"

namespace pw = pinwheel;

namespace {

using Trip = std::pair<pw::Cell, pw::Cell>;
using Weight = boost::property<boost::edge_weight_t, double>;
using Lists = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Weight>;
using Packed = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight>;

/// A map's floor as vertices and edges.
struct Network {
    Network(const pw::TileMap& map, pw::Ways allowed) : ways{allowed}, vertices{map.width(), map.height()} {
        for (pw::Cell cell; cell.y < map.height(); ++cell.y) {
            for (cell.x = 0; cell.x < map.width(); ++cell.x) {
                if (map.passable(cell)) {
                    vertices.set(cell, cells.size());
                    cells.push_back(cell);
                }
            }
        }
        for (const pw::Cell from : cells) {
            for (int i = 0; i < 9; ++i) {
                const pw::Cell to = from + pw::Cell{i % 3 - 1, i / 3 - 1};
                const bool clear = map.passable(to) && map.passable({from.x, to.y}) && map.passable({to.x, from.y});
                if (clear && to != from && (ways == pw::Ways::eight || i % 2 == 1)) {
                    edges.emplace_back(vertices.get(from), vertices.get(to));
                    weights.emplace_back(guess(from, to));
                }
            }
        }
    }

    [[nodiscard]] double guess(pw::Cell from, pw::Cell to) const {
        const int across = std::abs(from.x - to.x);
        const int down = std::abs(from.y - to.y);
        return across + down - (ways == pw::Ways::eight ? std::min(across, down) * (2 - std::numbers::sqrt2) : 0);
    }

    pw::Ways ways;
    pw::Grid<std::size_t> vertices;
    std::vector<pw::Cell> cells;
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    std::vector<Weight> weights;
};

// An exception is Boost.Graph's documented way to stop at the goal.
struct Arrived : std::exception {};
struct StopAt : boost::default_astar_visitor {
    std::size_t goal = 0;

    template <class Graph>
    void examine_vertex(std::size_t vertex, const Graph& /*graph*/) const {
        if (vertex == goal) {
            throw Arrived{};
        }
    }
};

struct Buffers {
    explicit Buffers(std::size_t count) : previous(count), distance(count), rank(count), color(count) {}

    std::vector<std::size_t> previous;
    std::vector<double> distance;
    std::vector<double> rank;
    std::vector<boost::default_color_type> color;
};

template <class Graph>
double boost_length(const Graph& graph, const Network& network, Buffers& buffers, Trip trip) {
    const std::size_t goal = network.vertices.get(trip.second);
    const auto guess = [&](std::size_t vertex) { return network.guess(network.cells[vertex], trip.second); };
    try {
        boost::astar_search(graph, network.vertices.get(trip.first), guess,
                            boost::visitor(StopAt{{}, goal})
                                .predecessor_map(buffers.previous.data())
                                .distance_map(buffers.distance.data())
                                .rank_map(buffers.rank.data())
                                .color_map(buffers.color.data()));
    } catch (const Arrived&) {
        return buffers.distance[goal];
    }
    return -1;
}

void compare_paths(const pw::TileMap& map, pw::Ways ways, const std::string& work, double target = 3) {
    const Network network{map, ways};
    const std::size_t count = network.cells.size();
    const Lists lists{network.edges.begin(), network.edges.end(), network.weights.begin(), count};
    const Packed packed{boost::edges_are_sorted, network.edges.begin(), network.edges.end(), network.weights.begin(),
                        count};
    Buffers buffers{count};

    pw::Random random{2};
    std::vector<Trip> trips(20);
    std::vector<double> lengths;
    for (Trip& trip : trips) {
        trip = {random.pick(network.cells), random.pick(network.cells)};
        lengths.push_back(boost_length(lists, network, buffers, trip));
    }
    const auto all_trips = [&](auto length_of) {
        return [&, length_of] {
            return bench::timed([&] {
                for (std::size_t i = 0; i < trips.size(); ++i) {
                    bench::expect_equal(work, std::round(length_of(trips[i]) * 1e4), std::round(lengths[i] * 1e4));
                }
            });
        };
    };
    const auto ours = [&](Trip trip) { return pw::find_path(map, trip.first, trip.second, {.ways = ways})->length; };
    const auto on_lists = [&](Trip trip) { return boost_length(lists, network, buffers, trip); };
    const auto on_packed = [&](Trip trip) { return boost_length(packed, network, buffers, trip); };
    bench::compare(work, static_cast<double>(trips.size()),
                   {{"pinwheel", all_trips(ours)},
                    {"Boost.Graph astar_search, adjacency_list", all_trips(on_lists), target},
                    {"Boost.Graph astar_search, compressed rows", all_trips(on_packed)}},
                   5);
}

/// What a tick of chasing and looking costs, which must not follow the size of the map.
void report_near_heroes(int side) {
    pw::Random random{1};
    const pw::Labyrinth made = pw::make_labyrinth({side, side}, random);
    constexpr int rounds = 2000;
    const double seconds = bench::timed([&] {
        for (int round = 0; round < rounds; ++round) {
            const pw::Cell hero = random.pick(made.rooms).centre();
            const pw::DistanceField field{made.map, {hero}, {.ways = pw::Ways::eight, .range = 30}};
            const pw::FieldOfView view{made.map, hero, 12};
            bench::expect_equal("the hero's own tile", view.sees(hero) ? field.distance(hero).value() : -1, 0);
        }
    });
    bench::report("A distance field of range 30 and a field of view, on a map of side " + std::to_string(side),
                  seconds / rounds * 1e6, "us");
}

}  // namespace

int main() {
    pw::Random random{1};
    const pw::TileMap map = pw::make_labyrinth({600, 600}, random).map;
    compare_paths(map, pw::Ways::four, "A path between random tiles of a 600x600 labyrinth, 4 ways");
    compare_paths(map, pw::Ways::eight, "A path between random tiles of a 600x600 labyrinth, 8 ways");
    compare_paths(pw::make_labyrinth({190, 190}, random).map, pw::Ways::eight, "The same in a tenth of the area", 0);
    report_near_heroes(200);
    report_near_heroes(2000);
}
