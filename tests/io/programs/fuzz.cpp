// Loads whatever libFuzzer gives it. What loads must play and draw soundly at the capacities it asks for, and
// must be the same after a save and a load.
//
//   CXX=clang++ cmake -B build/fuzz -DWICK_SANITIZE=address,undefined -DWICK_TEST_OPTIMIZATION=-O1
//   cmake --build build/fuzz --target io_fuzz
//   mkdir -p build/fuzz/corpus
//   build/fuzz/tests/io/io_fuzz -max_total_time=240 -timeout=120 -rss_limit_mb=6000 build/fuzz/corpus
//   assets/effects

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

/// A message is one short line of UTF-8.
void require_tidy(const wick::Error& error) {
    json::Value ignored;
    require(error.message.size() < 40'000 && error.message.find_first_of("\r\n") == std::string::npos &&
                !json::Parser::parse(wick::detail::quote(error.message), ignored),
            error.message);
}

/// Sets one number to an extreme or a word, or adds a module to a layer.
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
        constexpr std::array words{"$a", "$b", "forever", "30deg", "-1e9deg"};
        place.text = pick(extremes);
        if (seed % 8 == 0) {
            place.kind = json::Kind::string;
            place.text = pick(words);
        }
        if (place.text.starts_with('$') && document.kind == json::Kind::object &&
            document.find("parameters") == nullptr)
            document.add("parameters", json::object()
                                           .add("a", json::whole(2))
                                           .add("b", json::list({json::whole(1), json::whole(3)})));
        return;
    }
    const wick::Registry& registry = harness::stock().registry;
    const std::vector<std::string_view> names = registry.names();
    wick::ModuleDescription module = registry.make(pick(names));
    json::Value entry =
        json::object().add(module.name(), json::RecordWriter::all_of(wick::detail::record_of(module)));
    if (seed % 8 == 0) entry.add("enabled", json::boolean(false));
    place.items.push_back(std::move(entry));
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
    wick::EffectDescription description;
    if (const auto error = wick::parse_description({reinterpret_cast<const char*>(data), size}, description,
                                                   harness::stock())) {
        require_tidy(*error);
        return 0;
    }
    const std::string kept = harness::saved(description);
    require(kept.starts_with('{') && harness::saved(harness::describe(kept)) == kept, kept);

    const wick::Effect effect = wick::build_effect(description, harness::stock());
    if (const auto& error = effect.error()) {
        require_tidy(*error);
        return 0;
    }
    for (const wick::Warning& warning : effect.warnings()) require_tidy(warning);
    const std::string text = harness::saved(effect);
    require(harness::saved(harness::parse(text)) == text && text.starts_with('{'), text);
    harness::play(effect, 5, 0.4f);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
