#pragma once

#include <memory>

namespace wick {
namespace detail {

class WorldCore;

/// What `Snapshot` asks of the `SavedWorld` that it owns.
class SnapshotCalls {
public:
    virtual ~SnapshotCalls() = default;

    [[nodiscard]] virtual std::unique_ptr<SnapshotCalls> copy() const = 0;
    /// It reuses its memory, and changes nothing if it cannot get enough.
    virtual void assign(const SnapshotCalls& original) = 0;
};

} // namespace detail

/// A world at one moment, for `World::restore`. It is an ordinary value in memory, not a file format, and it
/// keeps the effects that were playing alive. Saving into the same one again reuses its memory.
class Snapshot {
public:
    Snapshot() = default;
    Snapshot(const Snapshot& other) : saved_{other.saved_ ? other.saved_->copy() : nullptr} {}
    Snapshot(Snapshot&&) noexcept = default;
    Snapshot& operator=(Snapshot&&) noexcept = default;
    ~Snapshot() = default;

    /// If there is no memory for the copy, this one stays as it was.
    Snapshot& operator=(const Snapshot& other) {
        if (this == &other) return *this;
        if (saved_ && other.saved_)
            saved_->assign(*other.saved_);
        else
            *this = Snapshot{other};
        return *this;
    }

private:
    friend class detail::WorldCore;

    std::unique_ptr<detail::SnapshotCalls> saved_; ///< Null until something is saved.
};

} // namespace wick
