#pragma once

// The values of a pixi file, as its engine reads them.

#include "job.hpp"
#include "values.hpp"

namespace wick::detail::importing {

/// A value of the document, or a member that is left out or null. What does not fit fails the job.
class PixiValue {
public:
    PixiValue(const json::Value* value, std::string path, std::size_t line, Job& job);

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] bool is(json::Kind kind) const { return value_ != nullptr && value_->kind == kind; }
    [[nodiscard]] std::size_t line() const { return line_; }

    PixiValue operator[](std::string_view key) const;
    /// Of a list. There are none if it is left out.
    [[nodiscard]] std::vector<PixiValue> items() const;

    /// Without `otherwise`, it must be there. A number may be in quotes, as forms save it.
    [[nodiscard]] double number(std::optional<double> otherwise = {}) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Channels color() const;

    /// A curve or a gradient, given by its `start` and `end`, or by a `list`. `ease` is the emitter's.
    [[nodiscard]] Keys keys(bool are_colors, const PixiValue& ease) const;

    void refuse(std::string_view allowed) const;
    void warn(const std::string& what) const { job_->warn(line_, path_ + ' ' + what); }
    void warn_of_other_keys(std::initializer_list<std::string_view> known) const;

private:
    const json::Value* value_;
    std::string path_;
    std::size_t line_;
    Job* job_;
};

} // namespace wick::detail::importing
