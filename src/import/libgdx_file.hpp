#pragma once

// The text of a libGDX effect: for each emitter a name, and then headings with lines of `key: value`.

#include "job.hpp"
#include "values.hpp"

#include <map>

namespace wick::detail::importing {

/// What stands under one heading.
class GdxSection {
public:
    struct Line {
        std::string_view text;
        std::size_t number;
    };

    GdxSection(std::string_view heading, std::size_t line, Job& job)
        : heading_{heading}, line_{line}, job_{&job} {}

    void add(Line line);

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

    /// A value that is left out or faulty fails the job, unless it has an `otherwise`.
    [[nodiscard]] double number(const std::string& key) const;
    [[nodiscard]] bool flag(const std::string& key, bool otherwise = false) const;
    /// The place of the value among `words`, or 0 if it is left out.
    [[nodiscard]] std::size_t choice(const std::string& key,
                                     std::initializer_list<std::string_view> words) const;

    /// A section that is left out is not.
    [[nodiscard]] bool is_active() const { return line_ != 0 && flag("active", true); }

    // Each is 0 unless it is active.
    [[nodiscard]] Span low() const;
    [[nodiscard]] Varying varying() const;
    /// Whether its curve has several keys, equal or not.
    [[nodiscard]] bool has_timeline() const { return is_active() && number("timelineCount") > 1; }

    /// The keys whose values, of `channels` numbers each, are in the list `name`.
    [[nodiscard]] Keys keys(const std::string& name, std::size_t channels) const;

private:
    [[nodiscard]] const Line* find(const std::string& key) const;
    void refuse(const std::string& key, const std::string& allowed) const;

    std::string_view heading_;
    std::size_t line_;
    Job* job_;
    std::vector<Line> lines_;
    std::map<std::string_view, Line> values_;
};

struct GdxEmitter {
    std::string_view name;
    std::size_t line = 0;
    /// Every heading is there, by its present name. One that the file leaves out has line 0.
    std::map<std::string_view, GdxSection> sections{};

    const GdxSection& operator[](std::string_view heading) const { return sections.find(heading)->second; }
};

/// They refer to `text`.
std::vector<GdxEmitter> split_emitters(std::string_view text, Job& job);

} // namespace wick::detail::importing
