#pragma once

#include "type_name.hpp"

namespace wick {

/// A pointer to something of the game's own, for its hooks to find by its type. The game keeps that alive.
class UserData {
public:
    UserData() = default;

    template <class T>
        requires std::is_object_v<T>
    UserData(T* data)
        : data_{data}, type_{detail::type_key<std::remove_const_t<T>>}, is_const_{std::is_const_v<T>} {}

    /// Null unless it was given a `T`.
    template <class T>
        requires std::is_object_v<T>
    [[nodiscard]] T* as() const {
        if (type_ != detail::type_key<std::remove_const_t<T>> || (is_const_ && !std::is_const_v<T>))
            return nullptr;
        return static_cast<T*>(const_cast<void*>(data_));
    }

private:
    const void* data_ = nullptr;
    detail::TypeKey type_{};
    bool is_const_ = false;
};

namespace detail {

struct Surroundings;

/// What hooks can reach of the game and the world that an instance runs in.
struct Host {
    UserData own{};
    UserData worlds{};
    const Surroundings* surroundings = nullptr; ///< Null outside a world.
    /// The world's seconds for each of the instance's own, in its last step. It is 0 in a seek or a prewarm.
    float world_pace = 1;
};

} // namespace detail
} // namespace wick
