#pragma once

// The two spellings of Particle Designer's settings: cocos2d's property list, and Starling's elements.

#include "job.hpp"

#include <map>

namespace wick::detail::importing {

/// The settings of one file, by the names that a property list has, in any case.
class DesignerFile {
public:
    DesignerFile(std::string_view text, Job& job);

    /// Otherwise it is a property list.
    [[nodiscard]] bool is_starling() const { return is_starling_; }

    [[nodiscard]] bool has(std::string_view name) const;
    /// 0 if it is left out.
    [[nodiscard]] std::size_t line_of(std::string_view name) const;

    /// Empty if it is left out.
    std::string text(std::string_view name);
    double number(std::string_view name, double otherwise = 0);
    /// As `number`, but the file must have it.
    double required(std::string_view name);

    /// Warns of each setting that nothing has asked for.
    void report_unused();

private:
    struct Setting {
        std::string spelling; ///< As the file names it.
        std::string text;
        std::size_t line;
        bool is_used = false;
    };

    void put(std::string_view name, Setting setting);

    Job& job_;
    bool is_starling_ = false;
    std::map<std::string, Setting> settings_;
};

} // namespace wick::detail::importing
