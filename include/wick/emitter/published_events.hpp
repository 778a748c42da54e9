#pragma once

#include "../simulation/event_buffer.hpp"

namespace wick::detail {

/// The events of an emitter's last update. They stay put while a burst raises new ones.
class PublishedEvents {
public:
    explicit PublishedEvents(std::size_t capacity) : events_(capacity) {}

    /// Takes the events out of a buffer.
    void publish(EventBuffer& buffer) {
        count_ = 0;
        if (buffer.records().empty()) return;
        buffer.sort();
        for (const Event& event : buffer.records()) events_[count_++] = event;
        buffer.clear();
    }

    void clear() { count_ = 0; }

    void shift(Vec3 offset) {
        for (std::size_t i = 0; i < all().size(); ++i) events_[i].position = offset + events_[i].position;
    }

    [[nodiscard]] std::span<const Event> all() const {
        return {events_.data(), least(count_, events_.size())}; // A move takes the events away.
    }

private:
    std::vector<Event> events_;
    std::size_t count_ = 0;
};

} // namespace wick::detail
