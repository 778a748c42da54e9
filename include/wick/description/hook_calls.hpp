#pragma once

#include "module_type.hpp"

#include <algorithm>
#include <vector>

#include "../hide_macros.hpp"

namespace wick::detail {

/// Whether a `SizeOverLife` is run together with the look after it.
enum class Pairing : std::uint8_t { none, with_alpha, with_color };

/// What `Modules` works out at compile time, worked out once for a list that is put together at run time: for
/// each hook the calls to make, each module's random streams, and where each `Data` and `State` lies.
struct HookCalls {
    struct Emitting {
        const ModuleType* type;
        const void* module;
        std::uint32_t stream;
        std::size_t state;
    };

    struct Call {
        HookKernel kernel;
        const void* module;
        std::uint32_t stream;
        std::uint32_t place;       ///< Of its module, in `modules`.
        std::uint32_t inlined = 0; ///< Its place in its hook's `InlinedModules`, or `not_inlined`.
    };

    struct Look {
        LookKernel kernel;
        const void* module;
        std::uint32_t stream;
        std::uint32_t place; ///< As in `Call`.
        Pairing pairing = Pairing::none;
    };

    std::vector<ModuleRef> modules;
    Traits traits{.closed_form = true};
    std::vector<DataType> data;
    std::vector<Emitting> emitting;
    std::array<std::vector<Call>, hook_count> calls;
    std::vector<Look> looks;

    /// The module must outlive it.
    void add(const ModuleRef& module, const ModuleType& type) {
        const auto namesakes = static_cast<std::uint32_t>(
            std::count_if(modules.begin(), modules.end(),
                          [&](const ModuleRef& other) { return other.name == module.name; }));
        const auto stream = [&](Hook hook) { return stream_of(hash_name(module.name), namesakes, hook); };
        if (type.emit != nullptr)
            emitting.push_back({&type, module.value, stream(Hook::emit), traits.state_blocks});
        for (std::size_t i = 0; i < hook_count; ++i)
            if (type.kernels[i] != nullptr)
                calls[i].push_back({type.kernels[i], module.value, stream(static_cast<Hook>(i)),
                                    static_cast<std::uint32_t>(modules.size())});
        if (type.shade != nullptr)
            looks.push_back(
                {type.shade, module.value, stream(Hook::shade), static_cast<std::uint32_t>(modules.size())});
        modules.push_back(module);

        for (DataType own : type.data) {
            if (find_data(data, own.key) != nullptr) continue;
            own.column = data_column + traits.data_words;
            const auto word = static_cast<std::uint16_t>(traits.data_words);
            if (own.key == type_key<Rest>) traits.rest_word = word;
            if (own.key == type_key<Launched>) traits.launch_word = word;
            if (own.key == type_key<BirthFrame>) traits.frame_word = word;
            traits.data_words += own.words;
            data.push_back(own);
        }
        traits.state_blocks += type.traits.state_blocks;
        traits.emits = traits.emits || type.traits.emits;
        traits.replaces_dead = traits.replaces_dead || type.traits.replaces_dead;
        traits.emits_besides = traits.emits_besides || type.traits.emits_besides;
        traits.closed_form = traits.closed_form && type.traits.closed_form;
        traits.spawns_by_id = traits.spawns_by_id && type.traits.spawns_by_id;
        traits.pushes_alike = traits.pushes_alike && type.traits.pushes_alike;
        traits.shading = traits.shading | type.traits.shading;
        traits.needs_world_space = traits.needs_world_space || type.traits.needs_world_space;
        traits.steers = traits.steers || type.traits.steers;
        traits.steers_by_formula = traits.steers_by_formula && type.traits.steers_by_formula;
        traits.needs_short_steps = traits.needs_short_steps || type.traits.needs_short_steps;
    }
};

} // namespace wick::detail

#include "../restore_macros.hpp"
