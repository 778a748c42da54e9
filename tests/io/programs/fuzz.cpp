// Loads whatever libFuzzer gives it. What loads must play, and must be the same after a save and a load.
//
//   CXX=clang++ cmake -B build/fuzz -DWICK_SANITIZE=address,undefined -DWICK_TEST_OPTIMIZATION=-O1
//   cmake --build build/fuzz --target io_fuzz
//   mkdir -p build/fuzz/corpus
//   build/fuzz/tests/io/io_fuzz -max_total_time=240 -timeout=20 build/fuzz/corpus assets/effects

#include "harness/harness.hpp"

#include <iostream>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

namespace json = wick::detail::json;

void require(bool holds, const std::string& evidence) {
    if (holds) return;
    std::cerr << evidence << '\n';
    std::abort();
}

/// Sets one number to an extreme, or adds a module to a layer.
void mutate_document(json::Value& document, std::uint32_t seed) {
    const auto pick = [&](const auto& options) -> auto& {
        return options[(seed = wick::detail::mix(seed + 1)) % options.size()];
    };
    std::vector<json::Value*> places;
    for (std::vector<json::Value*> open{&document}; !open.empty();) {
        json::Value* value = open.back();
        open.pop_back();
        if (value->kind == json::Kind::number || value->key == "modules") places.push_back(value);
        for (json::Value& item : value->items) open.push_back(&item);
    }
    if (places.empty()) return;
    json::Value& place = *pick(places);
    constexpr std::array extremes{"0",     "-0.0", "1",     "-1",  "2",   "1e-45", "1e-20", "1e-6",
                                  "0.001", "1000", "65535", "1e6", "1e9", "-1e9",  "1e30"};
    if (place.kind == json::Kind::number) {
        place.text = pick(extremes);
        return;
    }
    const wick::detail::Catalog& catalog = wick::detail::catalog_of(harness::stock().registry);
    const wick::detail::NamedModule& known = pick(catalog.modules);
    wick::detail::AnyModule module = known.make();
    place.items.push_back(json::object().add(known.name, json::RecordWriter::all_of(module, catalog)));
}

} // namespace

/// Most changes to bytes break the JSON, so half of the changes are made to the document.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    json::Value document;
    if (seed % 2 == 0 || json::Parser::parse({reinterpret_cast<const char*>(data), size}, document))
        return LLVMFuzzerMutate(data, size, max_size);
    mutate_document(document, seed);
    const std::string text = json::flat(document).substr(0, max_size);
    std::copy(text.begin(), text.end(), data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const wick::Effect effect = harness::parse({reinterpret_cast<const char*>(data), size});
    if (const auto& error = effect.error()) {
        // A message is one short line of UTF-8.
        json::Value ignored;
        require(error->message.size() < 20'000 && error->message.find_first_of("\r\n") == std::string::npos &&
                    !json::Parser::parse(json::quote(error->message), ignored),
                error->message);
        return 0;
    }
    const std::string text = harness::saved(effect);
    require(harness::saved(harness::parse(text)) == text && text.starts_with('{'), text);

    // Large pools reach no more code than small ones.
    std::vector<wick::Layer> layers{effect.layers().begin(), effect.layers().end()};
    for (wick::Layer& layer : layers) {
        layer.settings.capacity = std::min<std::size_t>(layer.settings.capacity, 80);
        layer.settings.events.capacity = std::min<std::size_t>(layer.settings.events.capacity, 80);
    }
    harness::play(wick::Effect{layers}, 5, 0.4f);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
