#include "formula.hpp"

#include "values.hpp"

#include <wick/description/wording.hpp>

#include <cmath>
#include <numbers>

// NOLINTBEGIN(misc-no-recursion): the depth is limited.
namespace wick::detail::importing {
namespace {

constexpr std::size_t longest_formula = 500;
constexpr int deepest_formula = 64;

struct MathName {
    std::string_view name;
    std::size_t arguments;
    double (*value)(double, double);
};

// clang-format off
#define WICK_MATH(name) MathName{#name, 1, [](double a, double) { return std::name(a); }}
constexpr std::array math_names{
    WICK_MATH(abs), WICK_MATH(acos), WICK_MATH(acosh), WICK_MATH(asin), WICK_MATH(asinh), WICK_MATH(atan),
    WICK_MATH(atanh), WICK_MATH(cbrt), WICK_MATH(ceil), WICK_MATH(cos), WICK_MATH(cosh), WICK_MATH(exp),
    WICK_MATH(expm1), WICK_MATH(floor), WICK_MATH(log), WICK_MATH(log1p), WICK_MATH(log10), WICK_MATH(log2),
    WICK_MATH(sin), WICK_MATH(sinh), WICK_MATH(sqrt), WICK_MATH(tan), WICK_MATH(tanh),
    MathName{"fround", 1, [](double a, double) { return a; }},
    MathName{"round", 1, [](double a, double) { return std::floor(a + 0.5); }},
    MathName{"sign", 1, [](double a, double) { return a == 0 ? 0 : std::copysign(1.0, a); }},
    MathName{"atan2", 2, [](double a, double b) { return std::atan2(a, b); }},
    MathName{"hypot", 2, [](double a, double b) { return std::hypot(a, b); }},
    MathName{"max", 2, [](double a, double b) { return std::max(a, b); }},
    MathName{"min", 2, [](double a, double b) { return std::min(a, b); }},
    MathName{"pow", 2, [](double a, double b) { return std::pow(a, b); }},
};
#undef WICK_MATH
// clang-format on

constexpr std::array<std::pair<std::string_view, double>, 8> math_constants{{
    {"E", std::numbers::e},
    {"LN2", std::numbers::ln2},
    {"LN10", std::numbers::ln10},
    {"LOG2E", std::numbers::log2e},
    {"LOG10E", std::numbers::log10e},
    {"PI", std::numbers::pi},
    {"SQRT1_2", std::numbers::sqrt2 / 2},
    {"SQRT2", std::numbers::sqrt2},
}};

/// Works the value out as it reads. After a fault there is no more text, so every loop ends.
class Evaluator {
public:
    Evaluator(std::string_view text, double x, std::string& fault) : rest_{text}, x_{x}, fault_{fault} {}

    double whole() {
        if (rest_.size() > longest_formula)
            refuse("it has more than " + std::to_string(longest_formula) + " characters");
        const double value = sum();
        if (!trimmed(rest_).empty()) expected("an operator");
        return value;
    }

private:
    double refuse(const std::string& why) {
        if (fault_.empty()) fault_ = why;
        rest_ = {};
        return 0;
    }

    double expected(const std::string& what) {
        return refuse(what + " is missing " +
                      (trimmed(rest_).empty() ? "at its end" : "before " + brief(quote(trimmed(rest_)))));
    }

    bool take(std::string_view symbol) {
        rest_ = trimmed(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }

    double sum() {
        for (double value = product();;) {
            if (take("+"))
                value += product();
            else if (take("-"))
                value -= product();
            else
                return value;
        }
    }

    double product() {
        for (double value = power();;) {
            if (take("*")) {
                value *= power();
            } else if (take("/")) {
                const double divisor = power();
                value = divisor != 0 ? value / divisor : std::nan("");
            } else {
                return value;
            }
        }
    }

    double power() {
        if (++depth_ > deepest_formula)
            return refuse("it is nested more than " + std::to_string(deepest_formula) + " deep");
        double value = 0;
        if (take("-"))
            value = -power();
        else if (take("+"))
            value = power();
        else if (value = term(); take("**"))
            value = std::pow(value, power());
        --depth_;
        return value;
    }

    double closed(double value) { return take(")") ? value : expected("\")\""); }

    double term() {
        if (take("(")) return closed(sum());
        const std::string_view word = rest_.substr(
            0, rest_.find_first_not_of("0123456789._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"));
        if (word.empty()) return expected("a value");
        rest_.remove_prefix(word.size());
        if (word == "x") return x_;
        for (const auto& [name, value] : math_constants)
            if (word == name) return value;
        for (const MathName& function : math_names)
            if (word == function.name) return call(function);
        if (const std::optional<double> number = parse_number(word)) return *number;
        return refuse(brief(quote(word)) + " is not a number, x, or a function of x alone");
    }

    double call(const MathName& function) {
        if (!take("(")) return expected("\"(\"");
        double value = sum();
        if (function.arguments == 1) return closed(function.value(value, 0));
        if (!take(",")) return expected("\",\"");
        for (bool has_more = true; has_more; has_more = take(",")) value = function.value(value, sum());
        return closed(value);
    }

    std::string_view rest_;
    double x_;
    std::string& fault_;
    int depth_ = 0;
};

} // namespace

std::optional<double> evaluate(std::string_view formula, double x, std::string& fault) {
    fault.clear();
    const double value = Evaluator{formula, x, fault}.whole();
    return fault.empty() ? std::optional{value} : std::nullopt;
}

} // namespace wick::detail::importing
// NOLINTEND(misc-no-recursion)
