#include "effect_folder.hpp"

#include "fail.hpp"

#include <wick/json.hpp>

#include <algorithm>
#include <cstdio>

namespace example {

wick::Effect EffectFolder::load(const std::string& name) {
    const auto material_id = [this](const std::string& texture) {
        const auto id = std::find(textures_.begin(), textures_.end(), texture) - textures_.begin();
        if (id == std::ssize(textures_)) {
            textures_.push_back(texture);
            images_.push_back(load_image(path_ + "/" + texture));
        }
        return static_cast<std::uint32_t>(id);
    };
    const std::string file = path_ + "/" + name + ".json";
    wick::Effect effect = wick::load_effect(std::u8string{file.begin(), file.end()},
                                            wick::FileOptions{.material_id = material_id});
    if (const auto& error = effect.error()) fail(error->message);
    for (const wick::Warning& warning : effect.warnings())
        std::fprintf(stderr, "warning: %s\n", warning.message.c_str());
    return effect;
}

} // namespace example
