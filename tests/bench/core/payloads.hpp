#pragma once

// Components of each kind. `bump` is a rule's write.

#include <pinwheel/reflection/value.hpp>
#include <vector>

struct Flag {
    void bump() {}
};
PINWHEEL_DESCRIBE(Flag)

struct Small {
    std::int64_t count = 0;
    void bump() { ++count; }
};
PINWHEEL_DESCRIBE(Small, count)

struct Large {
    std::int64_t count = 0;
    std::array<std::int64_t, 74> rest{};
    void bump() { ++count; }
};
PINWHEEL_DESCRIBE(Large, count, rest)

struct Wordy {
    std::int64_t count = 0;
    std::string text = std::string(40, 'w');
    void bump() { ++count; }
};
PINWHEEL_DESCRIBE(Wordy, count, text)

struct Listy {
    std::int64_t count = 0;
    std::vector<int> items = std::vector<int>(10);
    void bump() { ++count; }
};
PINWHEEL_DESCRIBE(Listy, count, items)
