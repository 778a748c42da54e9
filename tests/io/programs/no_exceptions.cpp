// Built without exceptions or RTTI, where a throw would abort. Takes the path of the candle.

#include <wick/json.hpp>

#include <cstdio>

namespace {

int failures = 0;

void expect(bool holds, std::string_view what) {
    if (holds) return;
    std::printf("not true: %.*s\n", static_cast<int>(what.size()), what.data());
    ++failures;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::filesystem::path candle = argv[1];
    wick::EffectFile file{candle};
    wick::World world;
    world.play(file.effect());
    world.update(0.1f);
    expect(file.poll(world) == wick::Reload::unchanged && world.size() == 500, "the candle plays");

    std::string text;
    expect(!wick::format_effect(file.effect(), text) && !wick::parse_effect(text).error(), "it is saved");
    const wick::FileOptions options;
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        expect(wick::parse_effect(text.substr(0, size), options).error().has_value(), "a part is refused");
    for (const std::string_view bad :
         {"1e999", "\"\xff\"", R"("\ud800")", R"({"a": 1, "a": 2})", "[1,]", "\xef\xbb"})
        expect(wick::parse_effect(bad).error().has_value(), bad);

    for (const std::filesystem::path& bad :
         {candle / "below_a_file", candle.parent_path(), std::filesystem::path{}}) {
        expect(wick::EffectFile{bad}.error().has_value(), "a bad path is not loaded");
        expect(wick::save_effect(file.effect(), bad).has_value(), "a bad path is not written");
    }
    return failures == 0 ? 0 : 1;
}
