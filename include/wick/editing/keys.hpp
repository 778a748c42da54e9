#pragma once

// Editing the keys of a curve or a gradient. Each edit leaves one that an effect accepts.

#include "../math/color.hpp"
#include "references.hpp"

namespace wick::detail {

template <CurveValue T>
std::vector<typename BasicCurve<T>::Key> keys_of(const BasicCurve<T>& curve) {
    return {curve.keys().begin(), curve.keys().end()};
}

/// Adds a key on the curve, if there is room. Returns the place of the key that is then nearest after `t`.
template <CurveValue T>
std::size_t add_key(BasicCurve<T>& curve, float t) {
    auto keys = keys_of(curve);
    t = limit(t, 0.0f, 1.0f);
    std::size_t place = 0;
    while (place < keys.size() && keys[place].t <= t) ++place;
    if (keys.size() == BasicCurve<T>::max_keys) return least(place, keys.size() - 1);
    insert_at(keys, place, {t, curve(t)});
    curve = BasicCurve<T>{keys, curve.ease()};
    return place;
}

/// The last key stays.
template <CurveValue T>
void remove_key(BasicCurve<T>& curve, std::size_t index) {
    auto keys = keys_of(curve);
    if (keys.size() < 2) return;
    erase_at(keys, index);
    if (keys.size() == 1) keys[0].t = 0;
    curve = BasicCurve<T>{keys, curve.ease()};
}

/// It stops at its neighbours, where it makes a step.
template <CurveValue T>
void set_key(BasicCurve<T>& curve, std::size_t index, float t, const T& value) {
    auto keys = keys_of(curve);
    const float latest = index + 1 < keys.size() ? keys[index + 1].t : 1;
    keys[index] = {keys.size() == 1 ? 0 : limit(t, index > 0 ? keys[index - 1].t : 0, latest), value};
    curve = BasicCurve<T>{keys, curve.ease()};
}

/// The nearest multiple of a step such as 0.05, in the digits that a person would write.
inline float snapped(float value, float step) {
    const double per_unit =
        step < 1 ? std::round(1 / static_cast<double>(step)) : 1 / static_cast<double>(step);
    return static_cast<float>(std::round(static_cast<double>(value) * per_unit) / per_unit);
}

/// A step of 1, 2 or 5 times a power of ten that cuts a span into some `parts`.
inline float round_step(float span, float parts) {
    const float rough = most(span, 1e-6f) / parts;
    const float power = std::pow(10.0f, std::floor(std::log10(rough)));
    const float digit = rough / power;
    if (digit < 1.5f) return power;
    return power * (digit < 3.5f ? 2.0f : 5.0f);
}

template <CurveValue T>
struct Preset {
    const char* name;
    BasicCurve<T> curve;
};

/// Each goes up to `peak`.
inline std::vector<Preset<float>> curve_presets(float peak) {
    return {{"constant", Curve{peak}},
            {"rise", {0, peak}},
            {"fall", {peak, 0}},
            {"rise quickly", {0, peak, Ease::out_cubic}},
            {"fall quickly", {peak, 0, Ease::out_cubic}},
            {"fall late", {peak, 0, Ease::in_cubic}},
            {"pop and fade", {{0, 0}, {0.1f, peak}, {1, 0}}},
            {"in and out", {{{0, 0}, {0.5f, peak}, {1, 0}}, Ease::smoothstep}},
            {"in, hold and out", {{0, 0}, {0.15f, peak}, {0.75f, peak}, {1, 0}}},
            {"flicker", {{0, peak}, {0.2f, peak / 4}, {0.4f, peak}, {0.6f, peak / 4}, {0.8f, peak}, {1, 0}}}};
}

inline std::vector<Preset<glm::vec4>> gradient_presets() {
    return {
        {"white", Gradient{}},
        {"fade out", {rgb(0xffffff), rgb(0xffffff, 0)}},
        {"fire", {{0, rgb(0xfff4c0)}, {0.25f, rgb(0xffb030)}, {0.6f, rgb(0xe03808)}, {1, rgb(0x300400, 0)}}},
        {"embers", {{0, {4, 2, 0.6f, 1}}, {0.5f, rgb(0xff6010)}, {1, rgb(0x801000, 0)}}},
        {"smoke", {{0, rgb(0x504840, 0)}, {0.15f, rgb(0x585450, 0.6f)}, {1, rgb(0x909090, 0)}}},
        {"ice", {{0, rgb(0xffffff)}, {0.35f, rgb(0x90e0ff)}, {1, rgb(0x2050ff, 0)}}},
        {"magic", {{0, rgb(0xffe0ff)}, {0.35f, rgb(0xd050ff)}, {1, rgb(0x3020c0, 0)}}},
        {"poison", {{0, rgb(0xf0ff90)}, {0.4f, rgb(0x50e030)}, {1, rgb(0x104020, 0)}}},
        {"rainbow",
         {{0, rgb(0xff4040)},
          {0.25f, rgb(0xffe040)},
          {0.5f, rgb(0x40e060)},
          {0.75f, rgb(0x4090ff)},
          {1, rgb(0xe050ff)}}}};
}

} // namespace wick::detail
