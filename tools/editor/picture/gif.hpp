#pragma once

#include "common/image.hpp"

#include <span>

namespace editor {

/// The bytes of a GIF that loops, or none if there is no memory for them. The frames are opaque, and of one
/// size. They share one palette, so that nothing flickers.
std::string encode_gif(std::span<const example::Image> frames, int per_second);

} // namespace editor
