#pragma once

// Hashes that are wide enough to stand for what they were made from.

#include <cstdint>
#include <string_view>

namespace wick::detail {

constexpr std::uint64_t hash_word(std::uint64_t hash, std::uint32_t word) {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U; // 2^64 over the golden ratio.
    hash = (hash + word + 1) * golden;
    return hash ^ hash >> 29;
}

constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char letter : text) hash = hash_word(hash, static_cast<unsigned char>(letter));
    return hash;
}

} // namespace wick::detail
