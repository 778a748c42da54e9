#include "layer.hpp"

#include <wick/kernels/draw_pass.hpp>

namespace wick::detail {
namespace {

/// What tracing a step costs, in particles.
constexpr std::uint64_t work_of_pass = 1024;

/// So many steps on the GPU count as one on the CPU, which keeps a seek from stalling a small GPU.
constexpr std::uint32_t particles_for_one = 16;

std::uint32_t id_at(const Pool& pool, std::size_t slot) {
    return read<std::uint32_t>(pool.column(id_column) + slot);
}

void move_particle(const Pool& pool, std::size_t from, std::size_t to) {
    for (std::size_t c = 0, columns = pool.shape().columns(); c < columns; ++c)
        write(pool.column(c) + to, read<std::uint32_t>(pool.column(c) + from));
}

/// Moves the living from slot `first` on together. Returns how many they are.
std::size_t close_gaps(const LayerRef& layer, std::size_t first) {
    Pool& pool = layer.pool();
    const std::size_t alive = count_alive(layer, first);
    if (first + alive == pool.end()) return alive;
    for (std::size_t slot = first, to = first; slot < pool.end(); ++slot)
        if (layer.is_alive(slot)) move_particle(pool, slot, to++);
    pool.set_occupancy({first + alive, pool.alive()});
    return alive;
}

/// Where the records of some particles go.
struct Records {
    std::uint32_t* first;
    std::ptrdiff_t step; ///< In words. It is negative if they run down through the buffer.

    [[nodiscard]] std::uint32_t* at(std::size_t i) const {
        return first + static_cast<std::ptrdiff_t>(i) * step;
    }
};

/// Each particle, and after it the epoch. See `record_words`.
void write_records(const Pool::Contents& pool, std::size_t first, std::size_t count, std::uint32_t epoch,
                   Records places) {
    constexpr std::size_t at_once = 8;
    const auto word = [&](std::size_t column, std::size_t i) {
        return pool.words + column * pool.stride + first + i;
    };
    const std::size_t batched = count / lane_count * lane_count;
    std::array<std::size_t, lane_count> offsets{};
    for (std::size_t i = 0; i < lane_count; ++i)
        offsets[i] = i * static_cast<std::size_t>(std::abs(places.step)) * sizeof(float);
    for (std::size_t i = 0; i < batched; i += lane_count) {
        const bool runs_down = places.step < 0;
        const auto batch = [&]<std::size_t... Column>(std::index_sequence<Column...>) {
            return runs_down ? std::array{reversed(Floats::load(word(Column, i)))...}
                             : std::array{Floats::load(word(Column, i))...};
        }(std::make_index_sequence<at_once>{});
        store_records(batch, reinterpret_cast<std::byte*>(places.at(runs_down ? i + lane_count - 1 : i)),
                      offsets);
    }
    for (std::size_t column = 0; column < pool.columns; ++column)
        for (std::size_t i = column < at_once ? batched : 0; i < count; ++i)
            places.at(i)[column] = read<std::uint32_t>(word(column, i));
    for (std::size_t i = 0; i < count; ++i) places.at(i)[pool.columns] = epoch;
}

} // namespace

GpuLayer::GpuLayer(std::shared_ptr<Device> device, Tracer tracer, std::vector<Shader*> shaders,
                   const EffectPlan& plan, std::size_t index)
    : device_{std::move(device)},
      tracer_{std::move(tracer)},
      shaders_{std::move(shaders)},
      plan_{plan},
      index_{index},
      era_{device_->commands.era()},
      ring_{static_cast<std::uint32_t>(device_->ring_size(tracer_, plan.plans[index].settings.capacity)),
            tracer_.material().newest_behind},
      buffer_{make_buffer()},
      lives_(least(ring_.size(), Ring::batch_records)) {}

GpuLayer::~GpuLayer() {
    if (era_ == device_->commands.era()) device_->commands.free_buffer(buffer_);
}

std::uint32_t GpuLayer::make_buffer() const {
    return device_->commands.make_buffer(std::size_t{ring_.size()} * tracer_.record_vectors() * vector_words *
                                         sizeof(std::uint32_t));
}

bool GpuLayer::is_broken() const {
    return has_failed_ || era_ != device_->commands.era() || device_->commands.has_failed(buffer_) ||
           std::any_of(shaders_.begin(), shaders_.end(),
                       [](const Shader* one) { return !one->failure.empty(); });
}

const GpuLayer::Variant* GpuLayer::use_tape(ShaderShape shape, const Variant*& known) {
    Commands& commands = device_->commands;
    if (!device_->tape.fault.empty()) has_failed_ = true;
    if (has_failed_) return nullptr;
    const Variant& variant = commands.find_variant(device_->tape, shape, known);
    if (std::find(shaders_.begin(), shaders_.end(), variant.shader) != shaders_.end()) return &variant;
    has_failed_ = !commands.fault_of(*variant.shader).empty();
    if (has_failed_) return nullptr;
    commands.make_shader(*variant.shader, false);
    shaders_.push_back(variant.shader);
    return &variant;
}

void GpuLayer::rewrite(ShaderShape shape, const Variant*& known, std::uint32_t to) {
    if (const Variant* variant = use_tape(shape, known))
        device_->commands.add_pass(*variant, device_->tape,
                                   {.from = buffer_, .to = to, .ranges = ring_.ranges()});
}

void GpuLayer::advance(const LayerRef& layer, bool move) {
    ring_.expire(layer);
    if (!move || layer.state.traits.closed_form || ring_.empty() || is_broken()) return;
    rewrite(tracer_.step(device_->tape, layer), step_, buffer_);
    const bool kills = !device_->tape.killer.empty();
    layer.state.away_take_room = !kills;
    if (kills && !std::exchange(has_killed_, true) && tracer_.has_immortals(layer)) has_failed_ = true;
    layer.state.work += work_of_pass + layer.state.away / particles_for_one;
}

void GpuLayer::anchor(const LayerRef& layer) {
    if (layer.state.traits.closed_form && layer.state.progress.anchor != layer.now() && !ring_.empty() &&
        !is_broken())
        rewrite(tracer_.anchor(device_->tape, layer), other_, buffer_);
}

void GpuLayer::shift(Vec3 offset) {
    birthplaces_ = {};
    if (!ring_.empty() && !is_broken()) rewrite(tracer_.shift(device_->tape, offset), other_, buffer_);
}

void GpuLayer::clear() {
    ring_.clear();
    sent_ids_ = 0;
    birthplaces_ = {};
}

void GpuLayer::add_tints() {
    const ShaderShape shape = tracer_.add_tints(device_->tape);
    has_failed_ = device_->ring_size(tracer_, plan_.plans[index_].settings.capacity) < ring_.size();
    if (has_failed_) return;
    const std::uint32_t wider = make_buffer();
    if (!ring_.empty()) rewrite(shape, other_, wider);
    device_->commands.free_buffer(std::exchange(buffer_, wider));
}

std::size_t GpuLayer::first_newborn(const Pool& pool) const {
    std::size_t first = pool.end();
    while (first > 0 && id_at(pool, first - 1) - first_sent_ >= sent_ids_) --first;
    return first;
}

/// A sample by chance could miss a small burst far from the rest, so one that is born in a new place is kept
/// too. The box grows by a share of itself each time, which keeps those few.
bool GpuLayer::is_sampled(const Pool& pool, std::size_t slot, std::uint32_t threshold) {
    const Vec3 at = pool.vector_at(position_column, slot);
    const Vec3 low = birthplaces_.min;
    const Vec3 high = birthplaces_.max;
    const bool is_outside =
        at.x < low.x || at.x > high.x || at.y < low.y || at.y > high.y || at.z < low.z || at.z > high.z;
    if (!is_outside) return mix(id_at(pool, slot)) <= threshold;
    birthplaces_.add({at, at});
    const float margin = length(Vec3{birthplaces_.max} - birthplaces_.min) / 8;
    birthplaces_.add({at - Vec3{margin, margin, margin}, at + Vec3{margin, margin, margin}});
    return true;
}

std::size_t GpuLayer::keep_sample(const Pool& pool, std::size_t first, std::size_t count, std::size_t to,
                                  std::uint32_t threshold) {
    const float* births = pool.column(birth_column) + first;
    const float* lifespans = pool.column(lifespan_column) + first;
    Ring::Life* lives = lives_.data();
    for (std::size_t i = 0; i < count; ++i)
        lives[i] = {births[i], lifespans[i], static_cast<std::uint16_t>(i), true};
    const Floats most_mixed = to_floats(Uints{threshold >> 8});
    std::size_t kept = 0;
    for (std::size_t batch = 0; batch < count; batch += lane_count) {
        // Most batches plainly have none.
        const Vec3s at = load3(vectors_in(pool, position_column, first), batch);
        const Vec3s low{Vec3{birthplaces_.min}};
        const Vec3s high{Vec3{birthplaces_.max}};
        const Uints mixed = mix(Uints::load(pool.column(id_column) + first + batch));
        if (!any((to_floats(mixed >> 8) <= most_mixed) | (at.x < low.x) | (at.x > high.x) | (at.y < low.y) |
                 (at.y > high.y) | (at.z < low.z) | (at.z > high.z)))
            continue;
        for (std::size_t i = batch; i < least(batch + lane_count, count); ++i) {
            if (!is_sampled(pool, first + i, threshold)) continue;
            lives[i].is_away = false;
            move_particle(pool, first + i, to + kept++);
        }
    }
    return kept;
}

std::size_t GpuLayer::hand_over(const LayerRef& layer) {
    LayerState& state = layer.state;
    Pool& pool = state.pool;
    const std::size_t first = first_newborn(pool);
    if (first == pool.end()) return 0;
    if (pool.shape().has_tints && !tracer_.shape().has_tints && !is_broken()) add_tints();
    if (is_broken()) return 0;
    if (const double second = std::floor(layer.step.end); std::exchange(second_, second) != second)
        birthplaces_ = {};

    std::size_t left = close_gaps(layer, first);
    const std::size_t older = pool.alive() - left;
    const auto sample_size = most<std::size_t>(device_->commands.settings.sample_size, 1);
    const std::size_t crowd = tracer_.keeps_all() ? 1 : most<std::size_t>(state.alive() / sample_size, 1);
    const auto threshold = static_cast<std::uint32_t>(UINT32_MAX / crowd);
    const auto epoch =
        static_cast<std::uint32_t>(static_cast<std::uint64_t>(least(state.progress.epoch, 0x1p62)));

    const std::size_t words = std::size_t{tracer_.record_vectors()} * vector_words;
    const bool is_reversed = tracer_.material().newest_behind;

    std::size_t overwritten = 0;
    std::size_t kept = first;
    for (std::size_t slot = first; left > 0;) {
        const GpuRange range = ring_.next_range(left);
        overwritten += ring_.make_room(range.count, state);
        std::uint32_t* records =
            device_->commands.upload(buffer_, range.first * words, range.count * words).data();
        const auto step = static_cast<std::ptrdiff_t>(words);
        write_records(pool.contents(), slot, range.count, epoch,
                      is_reversed ? Records{records + (range.count - 1) * words, -step}
                                  : Records{records, step});
        const std::size_t sampled = keep_sample(pool, slot, range.count, kept, threshold);
        ring_.add({lives_.data(), range.count}, state);
        state.away += range.count - static_cast<std::uint32_t>(sampled);
        kept += sampled;
        slot += range.count;
        left -= range.count;
    }
    pool.set_occupancy({kept, older + (kept - first)});
    first_sent_ = kept > 0 ? id_at(pool, 0) : 0;
    sent_ids_ = kept > 0 ? id_at(pool, kept - 1) - first_sent_ + 1 : 0;
    if (overwritten > 0)
        warn_once(has_warned_of_room_, "has overwritten particles on the GPU before their lifespans were "
                                       "over: raise its capacity, or `ring_scale`");
    return overwritten;
}

const GpuDraw* GpuLayer::draw(const LayerView& layer, const View& view, float moment) {
    if (ring_.empty() || is_broken()) return nullptr;
    if (!view.is_2d() && covers(tracer_.material()))
        warn_once(has_warned_of_order_, "is blended by its alpha, and on the GPU is not sorted by depth");
    const Variant* variant = use_tape(tracer_.sprite(device_->tape, layer, view, moment), sprite_);
    if (variant == nullptr) return nullptr;
    values_.resize(variant->shader->text.block_words());
    device_->commands.fill_block(*variant, device_->tape, values_);
    draw_ = {variant->shader->id, std::as_bytes(std::span{values_}), buffer_, ring_.ranges()};
    return &draw_;
}

void GpuLayer::warn_once(bool& has_warned, std::string_view what) const {
    if (!std::exchange(has_warned, true)) device_->warn(plan_, index_, what);
}

} // namespace wick::detail
