#include "plugin.hpp"

namespace {

struct Unnamed {
    float value = 0;
};

std::array<wick::detail::TypeKey, 3> private_keys() {
    struct Local {
        float value = 0;
    };
    struct Owning {
        std::string text;
        void describe(wick::Fields& f) { f(text, {.name = "text"}); }
    };
    return {wick::detail::type_key<Unnamed>, wick::detail::type_key<Local>, wick::detail::type_key<Owning>};
}

} // namespace

void make_effect(wick::Effect& effect) {
    effect = wick::Effect{wick::layer(wick::Modules{wick::Burst{3}, Charger{4, ""}})};
}

void add_charger(wick::Registry& registry) { registry.add<Charger>("charger"); }

void get_private_keys(std::array<wick::detail::TypeKey, 3>& keys) { keys = private_keys(); }
