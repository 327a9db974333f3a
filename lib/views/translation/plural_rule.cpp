#include "views/translation/plural_rule.hpp"
#include <algorithm>
#include <array>
#include <charconv>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

/// Bounds the depth of the parser's recursion and of the operand stack.
constexpr std::size_t max_plural_rule_length = 1000;

}  // namespace

/// A precedence-climbing parser.
class PluralRule::Parser {
public:
    Parser(std::string_view text, std::vector<Instruction>& output) : remaining_{text}, output_{output} {}

    bool accept_token(std::string_view token) {
        skip_spaces();
        const bool matches = remaining_.starts_with(token);
        remaining_.remove_prefix(matches ? token.size() : 0);
        return matches;
    }

    void expect_token(std::string_view token) {
        if (!accept_token(token)) {
            throw_syntax_error(format_text("\"{}\"", token));
        }
    }

    void expect_end() {
        skip_spaces();
        if (!remaining_.empty()) {
            throw_syntax_error("the end of the rule");
        }
    }

    std::uint64_t parse_number(std::string_view expected) {
        skip_spaces();
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(remaining_.data(), remaining_.data() + remaining_.size(), value);
        if (error != std::errc{}) {
            throw_syntax_error(expected);
        }
        remaining_.remove_prefix(static_cast<std::size_t>(end - remaining_.data()));
        return value;
    }

    void parse_conditional() {
        parse_binary(0);
        if (accept_token("?")) {
            parse_conditional();
            expect_token(":");
            parse_conditional();
            output_.push_back({Operation::conditional});
        }
    }

private:
    struct BinaryOperator {
        std::string_view token;
        int precedence;
        Operation operation;
    };

    void parse_binary(int min_precedence) {
        using enum Operation;
        static constexpr BinaryOperator operators[] = {
            {"||", 0, logical_or}, {"&&", 1, logical_and},   {"==", 2, equal},   {"!=", 2, not_equal},
            {"<=", 3, less_equal}, {">=", 3, greater_equal}, {"<", 3, less},     {">", 3, greater},
            {"+", 4, add},         {"-", 4, subtract},       {"*", 5, multiply}, {"/", 5, divide},
            {"%", 5, remainder}};
        parse_operand();
        while (true) {
            const auto* const found = std::ranges::find_if(operators, [&](const BinaryOperator& candidate) {
                return candidate.precedence >= min_precedence && accept_token(candidate.token);
            });
            if (found == std::end(operators)) {
                return;
            }
            parse_binary(found->precedence + 1);
            output_.push_back({found->operation});
        }
    }

    void parse_operand() {
        if (accept_token("!")) {
            parse_operand();
            output_.push_back({Operation::logical_not});
        } else if (accept_token("(")) {
            parse_conditional();
            expect_token(")");
        } else if (accept_token("n")) {
            output_.push_back({Operation::variable});
        } else {
            output_.push_back({Operation::constant, parse_number(R"("n", a number or "(")")});
        }
    }

    void skip_spaces() { remaining_.remove_prefix(std::min(remaining_.find_first_not_of(" \t"), remaining_.size())); }

    [[noreturn]] void throw_syntax_error(std::string_view expected) const {
        throw Error{format_text("Plural-Forms: expected {} before \"{}\"", expected, remaining_)};
    }

    std::string_view remaining_;
    std::vector<Instruction>& output_;
};

PluralRule::PluralRule(std::string_view definition) {
    if (definition.size() > max_plural_rule_length) {
        throw Error{format_text("Plural-Forms has {} bytes (maximum {})", definition.size(), max_plural_rule_length)};
    }
    Parser parser{definition, instructions_};
    parser.expect_token("nplurals");
    parser.expect_token("=");
    form_count_ = static_cast<std::size_t>(parser.parse_number("a number"));
    parser.expect_token(";");
    parser.expect_token("plural");
    parser.expect_token("=");
    parser.parse_conditional();
    parser.accept_token(";");
    parser.expect_end();
    for (std::uint64_t count = 0; count <= 1000; ++count) {
        if (const std::uint64_t index = evaluate(count); index >= form_count_) {
            throw Error{format_text("Plural-Forms gives the index {} for n = {}, but nplurals is {}", index, count,
                                    form_count_)};
        }
    }
}

std::size_t PluralRule::select_form(std::uint64_t count) const {
    return static_cast<std::size_t>(std::min<std::uint64_t>(evaluate(count), form_count_ - 1));
}

// Both branches of a conditional are evaluated, so a division by zero gives 0 and is no error.
std::uint64_t PluralRule::apply_binary(Operation operation, std::uint64_t left, std::uint64_t right) {
    using enum Operation;
    // clang-format off
    switch (operation) {
        case logical_or: return left != 0 || right != 0 ? 1 : 0;
        case logical_and: return left != 0 && right != 0 ? 1 : 0;
        case equal: return left == right ? 1 : 0;
        case not_equal: return left != right ? 1 : 0;
        case less_equal: return left <= right ? 1 : 0;
        case greater_equal: return left >= right ? 1 : 0;
        case less: return left < right ? 1 : 0;
        case greater: return left > right ? 1 : 0;
        case add: return left + right;
        case subtract: return left - right;
        case multiply: return left * right;
        case divide: return right != 0 ? left / right : 0;
        default: return right != 0 ? left % right : 0;
    }
    // clang-format on
}

std::uint64_t PluralRule::evaluate(std::uint64_t count) const {
    std::array<std::uint64_t, max_plural_rule_length / 2> stack{};
    std::size_t depth = 0;
    for (const auto [operation, constant] : instructions_) {
        if (operation == Operation::constant || operation == Operation::variable) {
            stack[depth++] = operation == Operation::variable ? count : constant;
        } else if (operation == Operation::logical_not) {
            stack[depth - 1] = stack[depth - 1] == 0 ? 1 : 0;
        } else if (operation == Operation::conditional) {
            depth -= 2;
            stack[depth - 1] = stack[depth - 1] != 0 ? stack[depth] : stack[depth + 1];
        } else {
            --depth;
            stack[depth - 1] = apply_binary(operation, stack[depth - 1], stack[depth]);
        }
    }
    return stack.front();
}

}  // namespace pinwheel
