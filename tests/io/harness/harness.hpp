#pragma once

#include <wick/json.hpp>

namespace harness {

/// Default options, made once.
const wick::FileOptions& stock();

inline wick::Effect parse(std::string_view text) { return wick::parse_effect(text, stock()); }

/// The effect as it is saved, or the message of the failure.
std::string saved(const wick::Effect& effect, const wick::FileOptions& options = stock());
std::string saved(const wick::EffectDescription& description, const wick::FileOptions& options = stock());

/// The description in a text. It throws if there is none.
wick::EffectDescription describe(std::string_view text, const wick::FileOptions& options = stock());

/// The effect's error, or "no error".
std::string message_of(const wick::Effect& effect);

/// A file of one line, whose one layer has these members.
std::string with_layer(std::string_view members);
/// The same for a layer with these modules.
std::string with_modules(std::string_view modules);

/// Plays an effect on a moving emitter, and returns the most particles that were alive. It draws each frame
/// as billboards and as quads, in 2D and in 3D, and throws if what is drawn is not sound.
std::size_t play(const wick::Effect& effect, int frames, float dt);

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);

/// An empty folder, which is removed with its content.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::filesystem::path path;
};

} // namespace harness
