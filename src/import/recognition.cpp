#include "recognition.hpp"

#include "encoding.hpp"
#include "images/files.hpp"
#include "limits.hpp"

#include <algorithm>
#include <initializer_list>

namespace wick::detail::importing {
namespace {

Recognition unreadable_effect(std::string why) { return {.refusal = std::move(why)}; }

Recognition not_an_effect(const std::string& what) {
    return {.refusal = what + "; wick imports cocos2d .plist, Starling .pex, libGDX .p and pixi emitter JSON",
            .is_effect = false};
}

bool mentions(std::string_view text, std::string_view words) { return text.find(words) != std::string::npos; }

/// Whether JSON, or something like it, has one of these keys.
bool mentions_key(std::string_view text, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        for (std::size_t at = text.find(key, 1); at != std::string::npos; at = text.find(key, at + 1)) {
            const std::size_t next = text.find_first_not_of("\"' \t\n", at + key.size());
            if (mentions("\"'{, \t\n", text.substr(at - 1, 1)) && next < text.size() && text[next] == ':')
                return true;
        }
    }
    return false;
}

Recognition recognise_xml(std::string_view text) {
    Recognition found;
    if (mentions(text, "<particleEmitterConfig"))
        found.format = ImportFormat::starling;
    else if (!mentions(text, "<plist") && !mentions(text, "<dict"))
        return not_an_effect("the file is XML with neither <plist> nor <particleEmitterConfig>");
    else if (mentions(text, "<key>frames</key>") && !mentions(text, "maxParticles"))
        return not_an_effect("the file is a sprite sheet, not a particle effect");
    else
        found.format = ImportFormat::cocos2d;

    if (const auto tags = static_cast<std::size_t>(std::count(text.begin(), text.end(), '<'));
        tags > limits::xml_tags)
        found.refusal = "the file has " + std::to_string(tags) + " tags; it may have at most " +
                        std::to_string(limits::xml_tags);
    return found;
}

Recognition recognise_json(std::string_view text) {
    if (mentions(text, "gdx.graphics.g3d.particles"))
        return unreadable_effect(
            "the file is a libGDX 3D effect (.pfx); only libGDX's 2D effects (.p) are read");
    if (mentions_key(text, {"layers"}) && mentions_key(text, {"version", "modules"}))
        return {ImportFormat::wick, "the file is a wick effect file already; load it as it is", false};
    if (mentions_key(text, {"particleLifespan", "particleLifeSpan"}))
        return unreadable_effect("the file is Particle Designer's JSON; export it as .plist or .pex");
    if (mentions_key(text,
                     {"behaviors", "lifetime", "emitterLifetime", "frequency", "maxParticles", "spawnType"}))
        return {ImportFormat::pixi};
    return not_an_effect(R"(the file is JSON with no "lifetime", "frequency" or "behaviors")");
}

Recognition recognise_text(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\n");
    if (start == std::string::npos) return not_an_effect("the file is empty");
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        const std::string_view before = text.substr(0, zero);
        return not_an_effect("the file is not text: line " +
                             std::to_string(1 + std::count(before.begin(), before.end(), '\n')) +
                             " has a zero byte");
    }
    // Its first line is a name, which may start with anything.
    if (mentions(text, "- Delay -") || mentions(text, "- Duration -")) return {ImportFormat::libgdx};
    if (text[start] == '<') return recognise_xml(text);
    if (mentions("{[/", text.substr(start, 1))) return recognise_json(text);
    return not_an_effect(R"(the file is not XML or JSON, and has no "- Delay -" line)");
}

} // namespace

Recognition recognise(std::string_view bytes) {
    if (bytes.size() > limits::file_bytes)
        return {.refusal = "the file " + too_many_bytes(bytes.size(), limits::file_bytes),
                .is_effect = false};
    if (bytes.starts_with("bplist")) {
        Recognition binary = unreadable_effect(
            "the file is a binary property list; make it XML with: plutil -convert xml1 FILE");
        binary.is_effect = mentions(bytes, "maxParticles");
        return binary;
    }
    std::string text = decode_text(bytes);
    Recognition found = recognise_text(text);
    if (found.refusal.empty()) found.text = std::move(text);
    return found;
}

Recognition recognise_file(const std::filesystem::path& path) {
    std::string bytes;
    if (const std::string why = read_bytes(path, limits::file_bytes, bytes); !why.empty())
        return {.refusal = "the file " + why, .is_effect = false};
    return recognise(bytes);
}

} // namespace wick::detail::importing
