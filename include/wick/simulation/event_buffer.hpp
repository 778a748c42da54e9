#pragma once

#include "../core/event.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace wick::detail {

inline bool comes_before(const Event& a, const Event& b) {
    if (a.time != b.time) return a.time < b.time;
    if (a.id != b.id) return static_cast<std::int32_t>(a.id - b.id) < 0; // Right when ids wrap.
    if (a.type != b.type) return a.type < b.type;
    if (a.tag != b.tag) return a.tag < b.tag;
    const auto rest = [](const Event& e) {
        return std::array{magnitude_bits(e.velocity.x), magnitude_bits(e.velocity.y),
                          magnitude_bits(e.velocity.z)};
    };
    return rest(a) < rest(b);
}

/// Keeps the earliest events of an update, so that neither what is kept nor its order depends on the order
/// of raising, which varies with the lane count. Published events stay put while new ones are raised.
class EventBuffer {
public:
    EventBuffer() = default;
    explicit EventBuffer(std::size_t capacity) : pending_(capacity), published_(capacity) {}

    void add(const Event& event) {
        if (pending_count_ < pending_.size()) {
            pending_[pending_count_++] = event;
            is_heap_ = false;
            return;
        }
        ++overflowed;
        if (pending_.empty()) return;
        if (!is_heap_) std::make_heap(pending_.begin(), pending_.end(), comes_before);
        is_heap_ = true;
        if (!comes_before(event, pending_.front())) return;
        std::pop_heap(pending_.begin(), pending_.end(), comes_before);
        pending_.back() = event;
        std::push_heap(pending_.begin(), pending_.end(), comes_before);
    }

    void publish() {
        published_count_ = pending_count_;
        if (pending_count_ == 0) return;
        pending_count_ = 0;
        pending_.swap(published_);
        Event* first = published_.data();
        if (std::is_sorted(first, first + published().size(), comes_before)) return;
        std::make_heap(first, first + published().size(), comes_before);
        std::sort_heap(first, first + published().size(), comes_before);
    }

    void forget_published() { published_count_ = 0; }
    void clear() { published_count_ = pending_count_ = 0; }

    void shift(Vec3 offset) {
        for (std::size_t i = 0; i < pending().size(); ++i)
            pending_[i].position = offset + pending_[i].position;
        for (std::size_t i = 0; i < published().size(); ++i)
            published_[i].position = offset + published_[i].position;
    }

    [[nodiscard]] std::span<const Event> pending() const {
        return {pending_.data(), least(pending_count_, pending_.size())};
    }
    [[nodiscard]] std::span<const Event> published() const {
        return {published_.data(), least(published_count_, published_.size())};
    }

    std::uint64_t overflowed = 0;

private:
    std::vector<Event> pending_;
    std::vector<Event> published_;
    std::size_t pending_count_ = 0;
    std::size_t published_count_ = 0;
    bool is_heap_ = false;
};

} // namespace wick::detail
