#include "libgdx_file.hpp"

#include <cmath>

namespace wick::detail::importing {
namespace {

constexpr std::size_t most_emitters = 256;
constexpr double most_keys = 4096;

constexpr auto required_headings = std::to_array<std::string_view>(
    {"Delay", "Duration", "Count", "Emission", "Life", "Spawn Shape", "Spawn Width", "Spawn Height",
     "X Scale", "Velocity", "Angle", "Rotation", "Wind", "Gravity", "Tint", "Transparency", "Options"});
constexpr auto optional_headings =
    std::to_array<std::string_view>({"Life Offset", "X Offset", "Y Offset", "Y Scale", "Image Paths"});

/// The present name of the heading on a line, or nothing if it has none.
std::string_view heading_on(std::string_view line) {
    if (line.size() < 5 || !line.starts_with("- ") || !line.ends_with(" -")) return {};
    const std::string_view name = trimmed(line.substr(2, line.size() - 4));
    if (name == "Scale") return "X Scale";
    return name == "Image Path" ? "Image Paths" : name;
}

GdxEmitter begin_emitter(GdxSection::Line name, Job& job) {
    GdxEmitter emitter{name.text, name.number};
    for (const std::string_view heading : required_headings)
        emitter.sections.emplace(heading, GdxSection{heading, 0, job});
    for (const std::string_view heading : optional_headings)
        emitter.sections.emplace(heading, GdxSection{heading, 0, job});
    return emitter;
}

} // namespace

void GdxSection::add(Line line) {
    lines_.push_back(line);
    if (const std::size_t colon = line.text.find(':'); colon != std::string_view::npos)
        values_.emplace(trimmed(line.text.substr(0, colon)),
                        Line{trimmed(line.text.substr(colon + 1)), line.number});
}

const GdxSection::Line* GdxSection::find(const std::string& key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? &found->second : nullptr;
}

void GdxSection::refuse(const std::string& key, const std::string& allowed) const {
    if (const Line* given = find(key))
        job_->fail(given->number, key + " of " + std::string{heading_} + " is " + brief(quote(given->text)) +
                                      "; it must be " + allowed);
    else
        job_->fail(line_, std::string{heading_} + " has no " + key);
}

double GdxSection::number(const std::string& key) const {
    const Line* given = find(key);
    const std::optional<double> value = given != nullptr ? parse_number(given->text) : std::nullopt;
    if (!value) refuse(key, "a number, as in 0.5");
    return value.value_or(0);
}

bool GdxSection::flag(const std::string& key, bool otherwise) const {
    const Line* given = find(key);
    if (given == nullptr) return otherwise;
    std::string word{given->text};
    for (char& c : word) c = static_cast<char>(c | ('a' - 'A'));
    if (word != "true" && word != "false") refuse(key, "true or false");
    return word == "true";
}

std::size_t GdxSection::choice(const std::string& key, std::initializer_list<std::string_view> words) const {
    const Line* given = find(key);
    if (given == nullptr) return 0;
    const auto* found = std::find(words.begin(), words.end(), given->text);
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    refuse(key, "one of: " + joined(std::span{words.begin(), words.size()}));
    return 0;
}

Span GdxSection::low() const { return is_active() ? Span{number("lowMin"), number("lowMax")} : Span{}; }

Varying GdxSection::varying() const {
    if (!is_active()) return {0, 0, constant(1)};
    return {low(), {number("highMin"), number("highMax")}, keys("scaling", 1), flag("relative")};
}

Keys GdxSection::keys(const std::string& name, std::size_t channels) const {
    const double count = number("timelineCount");
    if (count < 1 || count > most_keys || count != std::floor(count)) {
        refuse("timelineCount", "a whole number from 1 to 4096");
        return constant(1);
    }
    if (number(name + "Count") < count * static_cast<double>(channels))
        refuse(name + "Count", "enough for each time of the timeline");
    Keys keys(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < keys.size() && !job_->has_failed(); ++i) {
        keys[i].t = limit(number("timeline" + std::to_string(i)), i > 0 ? keys[i - 1].t : 0, 1.0);
        for (std::size_t c = 0; c < channels; ++c)
            keys[i].value[c] = number(name + std::to_string(i * channels + c));
    }
    return job_->has_failed() ? constant(1) : keys;
}

namespace {

/// Null for a heading that is not known.
GdxSection* begin_section(GdxEmitter& emitter, std::string_view heading, std::size_t line, Job& job) {
    const auto found = emitter.sections.find(heading);
    if (found == emitter.sections.end()) {
        job.warn(line, "the heading " + brief(quote(heading)) + " is not known, and is left out");
        return nullptr;
    }
    if (found->second.line() != 0)
        job.fail(line, std::string{heading} + " appears twice in one emitter");
    else
        found->second = GdxSection{heading, line, job};
    return &found->second;
}

} // namespace

std::vector<GdxEmitter> split_emitters(std::string_view text, Job& job) {
    std::vector<GdxEmitter> emitters;
    GdxSection* section = nullptr;
    GdxSection::Line before{}; // It is kept back, since it may turn out to be the name of the next emitter.
    const auto pass_on = [&] {
        if (section != nullptr && !before.text.empty()) section->add(before);
    };
    for (std::size_t number = 1; !text.empty() && !job.has_failed(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
        const std::string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(end);
        const std::string_view heading = heading_on(line);
        if (heading == "Delay")
            emitters.push_back(begin_emitter({before.text, std::max<std::size_t>(number - 1, 1)}, job));
        else
            pass_on();
        before = {heading.empty() ? line : std::string_view{}, number};
        if (emitters.size() > most_emitters)
            job.fail(number, "there are more than " + std::to_string(most_emitters) + " emitters");
        if (!heading.empty() && !emitters.empty())
            section = begin_section(emitters.back(), heading, number, job);
    }
    pass_on();
    if (emitters.empty())
        job.fail(1, R"(there is no emitter; each starts with a name, and then "- Delay -")");
    for (const GdxEmitter& emitter : emitters)
        for (const std::string_view heading : required_headings)
            if (emitter[heading].line() == 0)
                job.fail(emitter.line, "the emitter " + brief(quote(emitter.name)) + " has no \"- " +
                                           std::string{heading} + " -\"");
    return emitters;
}

} // namespace wick::detail::importing
