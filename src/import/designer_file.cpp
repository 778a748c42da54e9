#include "designer_file.hpp"

#include "values.hpp"

#include <pugixml.hpp>

namespace wick::detail::importing {
namespace {

constexpr std::size_t most_settings = 1000;

std::string in_lower_case(std::string_view name) {
    std::string lower{name};
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

/// What a property list calls an attribute of one of Starling's elements.
std::string listed_name(std::string_view element, std::string_view attribute) {
    if (element == "texture") return attribute == "data" ? "textureImageData" : "textureFileName";
    return std::string{element}.append(attribute == "value" ? "" : attribute);
}

/// Turns offsets into lines, in one pass over the text.
struct Lines {
    std::string_view text;
    std::size_t line = 1;
    std::size_t counted = 0;

    std::size_t at(std::ptrdiff_t offset) {
        for (; static_cast<std::ptrdiff_t>(counted) < offset && counted < text.size(); ++counted)
            if (text[counted] == '\n') ++line;
        return line;
    }
};

} // namespace

DesignerFile::DesignerFile(std::string_view text, Job& job) : job_{job} {
    pugi::xml_document document;
    Lines lines{text};
    if (const auto parsed =
            document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed) {
        job.fail(lines.at(parsed.offset), "this is not sound XML: " + in_lower_case(parsed.description()));
        return;
    }
    const pugi::xml_node root = document.document_element();
    is_starling_ = std::string_view{root.name()} != "plist" && std::string_view{root.name()} != "dict";
    const pugi::xml_node list = root.child("dict").empty() || is_starling_ ? root : root.child("dict");
    for (pugi::xml_node node = list.first_child(); !node.empty() && !job.has_failed();
         node = node.next_sibling()) {
        if (node.type() != pugi::node_element) continue;
        const std::size_t line = lines.at(node.offset_debug());
        const std::string name = node.name();
        if (is_starling_) {
            for (const pugi::xml_attribute attribute : node.attributes())
                put(listed_name(name, attribute.name()), {name, attribute.value(), line});
        } else if (name == "key") {
            const std::string key{trimmed(node.child_value())};
            const pugi::xml_node value = node.next_sibling();
            const std::string_view type = value.name();
            if (type.empty() || type == "key")
                job.fail(line, "the key " + brief(quote(key)) + " has no value");
            put(key, {key, type == "true" || type == "false" ? value.name() : value.child_value(), line});
        }
    }
}

void DesignerFile::put(std::string_view name, Setting setting) {
    if (settings_.size() >= most_settings)
        job_.fail(setting.line, "there are more than " + std::to_string(most_settings) + " settings");
    const std::string key = in_lower_case(name);
    if (const auto earlier = settings_.find(key);
        earlier != settings_.end() && earlier->second.text != setting.text)
        job_.warn(setting.line, brief(quote(setting.spelling)) + " is given twice, and the last counts");
    settings_.insert_or_assign(key, std::move(setting));
}

bool DesignerFile::has(std::string_view name) const { return settings_.contains(in_lower_case(name)); }

std::size_t DesignerFile::line_of(std::string_view name) const {
    const auto found = settings_.find(in_lower_case(name));
    return found != settings_.end() ? found->second.line : 0;
}

std::string DesignerFile::text(std::string_view name) {
    const auto found = settings_.find(in_lower_case(name));
    if (found == settings_.end()) return {};
    found->second.is_used = true;
    return std::string{trimmed(found->second.text)};
}

double DesignerFile::number(std::string_view name, double otherwise) {
    const std::string given = text(name);
    if (given.empty()) return otherwise;
    if (given == "true" || given == "false") return given == "true" ? 1 : 0;
    const std::optional<double> value = parse_number(given);
    if (!value)
        job_.fail(line_of(name),
                  std::string{name} + " is " + brief(quote(given)) + "; it must be a number, as in 0.5");
    return value.value_or(otherwise);
}

double DesignerFile::required(std::string_view name) {
    if (text(name).empty())
        job_.fail(line_of(name), "there is no " + std::string{name} + ", so this is not a particle effect");
    return number(name);
}

void DesignerFile::report_unused() {
    for (const auto& [name, setting] : settings_)
        if (!setting.is_used)
            job_.warn(setting.line, brief(quote(setting.spelling)) + " is not known, and is left out");
}

} // namespace wick::detail::importing
