// The functions that check, build, load and save effects. They run once, so one instruction set is enough.

#include <wick/description/layer_entries.hpp>
#include <wick/description/record_entries.hpp>
#include <wick/io/entries.hpp>
#include <wick/json.hpp>
#include <wick/world/effect_entries.hpp>
