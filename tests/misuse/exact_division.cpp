// Exits with 0 if the compiler kept a division and an addition exact. tests.cmake builds it with flags that would not.

#include <pinwheel/core/vec2.hpp>

int main() {
    const volatile float five = 5;
    const volatile float three = 3;
    const volatile float large = 1e8F;
    const float operand = large;
    const bool is_quotient_exact = (pinwheel::Vec2{five, 0} / 3).x == five / three;
    const bool is_sum_rounded = (operand + five) - operand == 8;
    return is_quotient_exact && is_sum_rounded ? 0 : 1;
}
