#pragma once

#include <cstddef>
#include <string>

namespace wick {

/// Why some data was refused.
struct Error {
    std::string message; ///< One line: the place, what was found, and what is allowed.
    /// The field or object at fault, such as `layers[0].modules[2].sphere.radius`. Empty if there is none.
    std::string path{};
    std::size_t line = 0; ///< In the text that the data came from, counted from 1. 0 if there is none.
};

/// Something that works as written, but was probably not meant. It is told in the same way as an error.
using Warning = Error;

} // namespace wick
