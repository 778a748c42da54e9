#pragma once

// A shared library that hides all its symbols but these.

#include <wick/description.hpp>

#if !defined(_WIN32)
#define WICK_PLUGIN_API [[gnu::visibility("default")]]
#elif defined(io_plugin_EXPORTS)
#define WICK_PLUGIN_API __declspec(dllexport)
#else
#define WICK_PLUGIN_API __declspec(dllimport)
#endif

struct Charge {
    float amount = 0;
};

/// Compiled in the library.
struct Charger {
    float amount = 1;
    std::string note;

    void describe(wick::Fields& f) { f(amount, {.name = "amount", .is_main = true}); }
    void spawn(wick::Particle<Charge>& p, wick::Context& /*c*/) const { p.data.amount = amount; }
};

/// A burst of 3 and a charge of 4.
WICK_PLUGIN_API void make_effect(wick::Effect& effect);
WICK_PLUGIN_API void add_charger(wick::Registry& registry);
/// The keys of the library's own `Unnamed`, `Local` and `Owning`. The host has other types of those names.
WICK_PLUGIN_API void get_private_keys(std::array<wick::detail::TypeKey, 3>& keys);
