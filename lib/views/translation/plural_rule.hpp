#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pinwheel {

/// The value of a PO file's Plural-Forms header: a C expression in `n` that gives the index of a plural form.
class PluralRule {
public:
    /// Parses a text such as "nplurals=2; plural=(n != 1);". Throws `Error` if it is invalid, or if its index is out of
    /// range for a count up to 1000.
    explicit PluralRule(std::string_view definition);

    [[nodiscard]] std::size_t get_form_count() const { return form_count_; }
    /// The index of the form for `count`, limited to the last form.
    [[nodiscard]] std::size_t select_form(std::uint64_t count) const;

private:
    enum class Operation : std::uint8_t {
        constant,
        variable,
        logical_not,
        conditional,
        logical_or,
        logical_and,
        equal,
        not_equal,
        less_equal,
        greater_equal,
        less,
        greater,
        add,
        subtract,
        multiply,
        divide,
        remainder
    };
    struct Instruction {
        Operation operation = Operation::constant;
        std::uint64_t constant = 0;
    };
    class Parser;

    static std::uint64_t apply_binary(Operation operation, std::uint64_t left, std::uint64_t right);
    [[nodiscard]] std::uint64_t evaluate(std::uint64_t count) const;

    std::size_t form_count_ = 0;
    std::vector<Instruction> instructions_;  // In postfix order.
};

}  // namespace pinwheel
