#pragma once

// The kernels of every stock module, and the loops that run lists of them. They are the slowest part of wick
// to compile, so all here are templates, and cost a source file nothing until it calls one.

#include "catalog.hpp"
#include "runtime_program.hpp"
#include "stock_modules.hpp"

namespace wick::detail {

/// It runs only modules that bring their own kernels.
template <std::same_as<Isa> I>
Backend bare_backend() {
    return {isa_name, &link_modules<>};
}

template <std::same_as<Isa> I>
struct StockEntry {
    template <Policy Module>
    static constexpr StockModule of(std::string_view name) {
        return {name, type_key<Module>, [] { return runnable(Module()); }};
    }
};

template <std::same_as<Isa> I>
Backend stock_backend() {
    static constexpr auto modules = stock_modules<StockEntry<I>>();
    return {isa_name, &link_modules<>, modules};
}

} // namespace wick::detail
