#include <wick/gpu/trace.hpp>

#include "tape.hpp"
#include "traced.hpp"

#include <wick/description/stock_modules.hpp>

namespace wick::detail {
namespace {

struct TracedEntry {
    template <Policy Module>
    static constexpr auto of(std::string_view /*name*/) {
        return &Tracing<Module, Isa>::module;
    }
};

/// See `CompiledHooks`. It tells the tape whose hook is running, and what that does to lives.
class TracedHooks {
public:
    using Cold = TracedHooks;

    static constexpr bool may_step = true;
    static constexpr bool may_solve = true;
    static constexpr bool may_steer = true;

    explicit TracedHooks(const HookCalls& calls) : calls_{calls} {}

    template <class Loop>
    auto for_stepping(const Loop& loop) const {
        return loop(*this);
    }

    [[nodiscard]] bool collides() const { return !calls(Hook::collide).empty(); }
    [[nodiscard]] bool updates() const { return !calls(Hook::update).empty(); }
    [[nodiscard]] bool steers() const { return calls_.traits.steers; }

    template <Hook H>
    void run(const Pass& pass, Work& work, Target<H>& target) const {
        Tape& tape = Tape::current();
        for (const HookCalls::Call& one : calls(H)) {
            const Batch<> before = work.particle;
            begin(H, one.place);
            one.kernel(one.module, calls_.data, pass, one.stream + pass.fresh, &work, &target);
            const Batch<>& after = work.particle;
            if (after.age.native.node != before.age.native.node ||
                !tape.is_only_killed(after.lifespan.native, before.lifespan.native, before.age.native))
                refuse_hook(
                    "changes an age or a lifespan, and the CPU must know how long a particle can live");
            bool kills = after.lifespan.native.node != before.lifespan.native.node;
            // Within the loop over contacts it could not tell, and has no need to.
            if constexpr (H == Hook::collide)
                kills = tape.variables.empty() && may_be_set(target.contacts.kill);
            if (kills && tape.killer.empty()) tape.killer = tape.module;
        }
        tape.module = {};
    }

    void add_steady_forces(const Pass& pass, Work& work, BatchForces& forces) const {
        run<Hook::accelerate>(pass, work, forces);
    }

    void shade(const LayerView& layer, Sheet& sheet) const {
        for (const HookCalls::Look& one : calls_.looks) {
            begin(Hook::shade, one.place);
            one.kernel(one.module, calls_.data, layer, one.stream, sheet);
        }
        Tape::current().module = {};
    }

private:
    [[nodiscard]] std::span<const HookCalls::Call> calls(Hook hook) const {
        return calls_.calls[static_cast<std::size_t>(hook)];
    }

    void begin(Hook hook, std::size_t place) const {
        static constexpr std::array<std::string_view, hook_count> names{
            "emit", "spawn", "accelerate", "collide", "update", "shade", "steer"};
        Tape::current().module = calls_.modules[place].name;
        Tape::current().hook = names[static_cast<std::size_t>(hook)];
    }

    const HookCalls& calls_;
};

/// Whether all particles share their forces can change during play, so a shader never takes them to.
class TracedPainter final : public Painter {
public:
    explicit TracedPainter(const HookCalls& calls) : painter_{TracedHooks{calls}} {}

    bool find_common_forces(const LayerView& /*layer*/, Forces& /*forces*/) const override { return false; }
    void solve(const LayerView& layer, Sheet& sheet, float longest) const override {
        painter_.solve(layer, sheet, longest);
    }
    void shade(const LayerView& layer, Sheet& sheet) const override { painter_.shade(layer, sheet); }

private:
    HookPainter<TracedHooks> painter_;
};

Floats input(std::size_t word) { return Floats{Tape::current().input(static_cast<std::uint32_t>(word))}; }
void output(std::size_t word, Floats value) {
    Tape::current().output(static_cast<std::uint32_t>(word), value.native);
}

/// Whole seconds, which may wrap.
Uints epoch_of(const LayerView& layer) {
    return static_cast<std::uint64_t>(least(layer.state.progress.epoch, 0x1p62));
}

/// Puts the inputs in the pool's first slot, with a birth time that counts from the layer's epoch.
void load_record(const LayerView& layer) {
    const Pool& pool = layer.pool();
    const std::size_t columns = pool.shape().columns();
    for (std::size_t c = 0; c < columns; ++c)
        (c == birth_column ? input(c) - to_floats(epoch_of(layer) - bits_of(input(columns))) : input(c))
            .store(pool.column(c));
}

void store_record(const LayerView& layer) {
    const Pool& pool = layer.pool();
    const std::size_t columns = pool.shape().columns();
    for (std::size_t c = 0; c < columns; ++c) output(c, Floats::load(pool.column(c)));
    output(columns, from_bits(epoch_of(layer)));
}

void leave_the_dead(const LayerView& layer) {
    Tape::current().return_unless(alive_at(Pass{layer}, 0, layer.now()).native);
}

} // namespace

std::vector<TracedModule> trace_stock_modules() {
    std::vector<TracedModule> modules;
    for (const auto make : stock_modules<TracedEntry>()) modules.push_back(make());
    return modules;
}

void trace_sprite(const HookCalls& calls, const LayerRef& layer, const Material& material, const View& view,
                  float moment) {
    load_record(layer);
    leave_the_dead(layer);
    const TracedPainter painter{calls};
    const LayerView shown = layer;
    const DrawRequest request{.moment = moment};
    Sheet sheet;
    CommonForces forces;
    DrawPass{painter, shown, request, {.looks = true, .velocity = true}, forces}.fill(sheet, 0);
    Tape::current().return_unless(shown_at(sheet, 0).native);

    const BatchSprite s = sprite_at(sheet.rows, 0);
    find_half_axes(sheet, material, Camera{view});
    const HalfAxes half = half_axes_at(sheet, 0);
    const ImageRect uv = AtlasCells{material.atlas}.locate({}, s.frame);
    std::size_t word = 0;
    const auto numbers = [&](std::initializer_list<Floats> list) {
        for (const Floats one : list) output(word++, one);
    };
    const auto vectors = [&](std::initializer_list<Vec3s> list) {
        for (const Vec3s& v : list) numbers({v.x, v.y, v.z});
    };
    vectors({s.position, s.velocity});
    numbers({s.size.x, s.size.y, s.color.r, s.color.g, s.color.b, s.color.a, s.rotation, from_bits(s.frame),
             Floats::load(sheet.row(Sheet::age)), Floats::load(sheet.rows.id)});
    vectors({s.orientation.axis});
    numbers({s.orientation.w});
    vectors({load3(sheet.rows.mirror, 0), load3(sheet.rows.position, 0), half.right, half.up});
    numbers({uv.left, uv.top, uv.right, uv.bottom, from_bits(bits_of(uniform_mask(true)))});
}

void trace_step(const HookCalls& calls, const LayerRef& layer, const Stepper& stepper) {
    load_record(layer);
    Tape::current().return_unless((load(Pass{layer}, lifespan_column, 0) > 0.0f).native);
    const Reporter reporter{layer, stepper};
    StepPass{TracedHooks{calls}, reporter, false}.step_in_place(0);
    store_record(layer);
}

void trace_anchor(const HookCalls& calls, const LayerRef& layer) {
    load_record(layer);
    leave_the_dead(layer);
    anchor_now(TracedHooks{calls}, layer);
    store_record(layer);
}

void trace_shift(const PoolShape& shape, Vec3 offset) {
    const auto shift = [&](std::size_t column) {
        for (const float amount : {offset.x, offset.y, offset.z}) {
            output(column, input(column) + amount);
            ++column;
        }
    };
    shift(position_column);
    if (shape.has_previous) shift(shape.previous_column());
}

void trace_tints(const PoolShape& shape) {
    for (std::size_t c = shape.tint_column(); c < shape.columns(); ++c)
        output(c, c == shape.value_column() ? 0.0f : 1.0f);
    output(shape.columns(), input(shape.tint_column()));
}

} // namespace wick::detail
