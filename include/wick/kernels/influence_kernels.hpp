#pragma once

// Runs the hooks of a force or a collider that belongs to a world. See core/surroundings.hpp.

#include "../core/check.hpp"
#include "../core/surroundings.hpp"
#include "call.hpp"
#include "columns.hpp"

namespace wick::detail {

template <class Module, class Isa>
struct InfluenceKernels {
    static ErasedInfluence erase(Module module) {
        check_modules(List<Module>{});
        static_assert(has_hook<Module, Hook::accelerate> || has_hook<Module, Hook::collide>,
                      "wick: a module that is added to a world needs a hook named accelerate or collide");
        static_assert(size_of(DataOf<Module>{}) == 0,
                      "wick: a module that is added to a world can have no `Data`");
        static_assert(
            std::is_trivially_copy_constructible_v<Module> && std::is_trivially_destructible_v<Module> &&
                sizeof(Module) <= ErasedInfluence::most_bytes && alignof(Module) <= alignof(ErasedInfluence),
            "wick: a module that is added to a world must own nothing and take at most 128 bytes; let it "
            "point to the rest");
        repair(module);
        // So that it pushes what it meets when it is moved.
        if constexpr (requires {
                          { module.attached } -> std::same_as<bool&>;
                      })
            module.attached = true;
        ErasedInfluence erased{.type = type_key<Module>, .name = type_name<Module>};
        ::new (static_cast<void*>(erased.module.data())) Module(module);
        erased.accelerate = hook<Hook::accelerate>();
        erased.collide = hook<Hook::collide>();
        return erased;
    }

    template <Hook H>
    static constexpr InfluenceHook hook() {
        if constexpr (has_hook<Module, H>)
            return &run < H, H == Hook::collide ? path_lane_bytes : sizeof(BatchForces) > ;
        else
            return nullptr;
    }

private:
    template <Hook H, std::size_t Bytes>
    WICK_KERNEL static void run(const void* module, const HookInputs& inputs, std::uint32_t stream,
                                const ForeignBatch& batch) {
        const Pass pass{inputs};
        for (std::size_t first = 0; first < batch.lanes; first += lane_count) {
            SeenBatch seen;
            Target<H> target;
            load_rows<sizeof(SeenBatch)>(&seen, batch.seen, first);
            load_rows<Bytes>(&target, batch.target, first);
            if constexpr (H == Hook::collide) target.contacts.has_rebounded = batch.has_rebounded;
            Work work;
            work.particle = seen.particle;
            begin_all_but_motion(work, 0);
            work.active = mask_of(seen.active);
            work.mixed_id = seen.mixed_id;
            work.has_mixed_id = true;
            work.dt = seen.dt;
            work.early = seen.early;
            work.start_position = seen.start_position;
            work.start_velocity = seen.start_velocity;
            call<H>(*static_cast<const Module*>(module), SignatureOf<Module, H>{}, Nothing{}, pass, stream,
                    work, target);
            store_rows<Bytes>(&target, batch.target, first);
        }
    }
};

} // namespace wick::detail
