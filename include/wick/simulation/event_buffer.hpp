#pragma once

#include "../core/event.hpp"
#include "../math/transform.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace wick::detail {

/// What a particle hands on to the children that it causes, apart from its place and velocity.
struct Inheritance {
    glm::vec4 color{1, 1, 1, 1}; ///< Without the instance's tint, which the children have too.
    Rotation burst_turn{};       ///< In the emitter's frame.
    float burst_scale = 1;
    std::uint32_t strand = 0;
    std::uint32_t value = 0;
};

/// An event, with what sub-emitters need besides.
struct EventRecord : Event {
    Vec3 own_position{}; ///< In the space of the particle.
    Vec3 own_velocity{};
    Inheritance inheritance{};
    /// It is of a burst that the game asked for. The next step cannot tell how the emitter stood then, so the
    /// record keeps its rotation, and has its own vectors in the emitter's frame whatever the particle's
    /// space.
    bool is_between_steps = false;
    /// Were a step to end at its moment, it would belong to the next. That is so for a birth that a clock
    /// asks for, and for all that such a birth causes at once.
    bool is_late = false;
    Rotation emitter_rotation{};
    std::uint32_t serial = 0; ///< Orders those of one particle at one moment as they happened.
};

/// Events that are closer than this are set apart only by the rounding of their times, in seconds.
inline constexpr double same_moment = 0x1p-19;

/// How long after a step's end a death still belongs to it. Round lifespans put many deaths on the end, and
/// their rounding must not part them.
inline float death_allowance(float dt) { return least(static_cast<float>(same_moment), mul(dt, 0x1p-10f)); }

/// Which of the block that is being born stand in for a death or come from a contact, and so are not late.
struct EarlyBirths {
    std::uint32_t first_id = 0;
    std::uint64_t bits = 0;

    [[nodiscard]] bool has(std::uint32_t id) const {
        return id - first_id < 64 && (bits >> (id - first_id) & 1U) != 0;
    }
};

/// Right when ids wrap.
inline bool is_older(std::uint32_t id, std::uint32_t other) {
    return static_cast<std::int32_t>(id - other) < 0;
}

inline bool comes_before(const EventRecord& a, const EventRecord& b) {
    if (a.time != b.time) return a.time < b.time;
    if (a.id != b.id) return is_older(a.id, b.id);
    if (a.type != b.type) return a.type < b.type;
    if (a.tag != b.tag) return a.tag < b.tag;
    return is_older(a.serial, b.serial);
}

/// The events of a layer since it was last cleared. It keeps the earliest, so that neither what is kept nor
/// its order depends on the order of raising, which varies with the lane count. A huge one keeps those of the
/// oldest particles instead: they are raised first, so it need not keep exchanging records.
class EventBuffer {
public:
    EventBuffer() = default;
    explicit EventBuffer(std::size_t capacity) : records_(capacity) {}

    void add(EventRecord record) {
        record.serial = static_cast<std::uint32_t>(count_ + overflowed);
        if (count_ < records_.size()) {
            records_[count_++] = record;
            return;
        }
        ++overflowed;
        if (records_.empty()) return;
        const auto is_preferred = [this](const EventRecord& a, const EventRecord& b) {
            return is_huge() && a.id != b.id ? is_older(a.id, b.id) : comes_before(a, b);
        };
        if (!is_heap_) std::make_heap(records_.begin(), records_.end(), is_preferred);
        is_heap_ = true;
        if (!is_preferred(record, records_.front())) return;
        std::pop_heap(records_.begin(), records_.end(), is_preferred);
        records_.back() = record;
        std::push_heap(records_.begin(), records_.end(), is_preferred);
    }

    /// Whether it is already plain that such an event would overflow, so that no record need be made.
    [[nodiscard]] bool refuses(double time, std::uint32_t id) const {
        if (!is_heap_ || records_.empty()) return false;
        return is_huge() ? is_older(records_.front().id, id) : records_.front().time < time;
    }

    /// Puts the events in order of time. Those of one moment get one time, and so go by id.
    void sort() {
        const std::span<EventRecord> all{records_.data(), records().size()};
        is_heap_ = false;
        if (!std::is_sorted(all.begin(), all.end(), comes_before))
            std::sort(all.begin(), all.end(), comes_before);
        for (auto first = all.begin(), end = first; first != all.end(); first = end) {
            for (++end; end != all.end() && end->time - first->time < same_moment; ++end)
                end->time = first->time;
            if (!std::is_sorted(first, end, comes_before)) std::sort(first, end, comes_before);
        }
    }

    void clear() {
        count_ = 0;
        is_heap_ = false;
    }

    void shift(Vec3 offset) {
        for (std::size_t i = 0; i < records().size(); ++i)
            records_[i].position = offset + records_[i].position;
    }

    [[nodiscard]] std::span<const EventRecord> records() const {
        return {records_.data(), least(count_, records_.size())}; // A move takes the records away.
    }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::size_t capacity() const { return records_.size(); }

    std::uint64_t overflowed = 0;
    EarlyBirths early; ///< Between steps it has none.

private:
    static constexpr std::size_t most_kept_by_time = 16384;

    [[nodiscard]] bool is_huge() const { return records_.size() > most_kept_by_time; }

    std::vector<EventRecord> records_;
    std::size_t count_ = 0;
    bool is_heap_ = false;
};

} // namespace wick::detail
