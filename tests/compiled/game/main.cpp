// Plays the starter effects and some of its own: `game EFFECT_FOLDER SCRATCH_FILE`. It prints a hash of all
// that they give, the instruction sets that ran, and the CPU time of the starter effects.

#include "game.hpp"

#include "cooling.hpp"

#include <wick/json.hpp>

#include <cstdio>
#include <ctime>
#include <fstream>

namespace {

void expect(bool holds, std::string_view what) {
    if (holds) return;
    std::printf("not true: %.*s\n", static_cast<int>(what.size()), what.data());
    std::exit(1);
}

/// Made before `main`, as a game's globals are.
wick::World early_world;

struct OwnVertex {
    float x, y, u;
    std::uint32_t alpha;
};

OwnVertex own_vertex(const wick::Vertex& v) { return {v.x, v.y, v.u, v.a}; }

/// Keeps a hash of what is played, and the time that wick took.
class Player {
public:
    void play(const wick::Effect& effect) {
        expect(!effect.error(), effect.error().value_or(wick::Error{}).message);
        wick::World world{{.seed = 5, .interpolate = true}};
        const wick::Handle handle = world.play(effect, {.keep = true});
        world.play(effect, {.position = wick::Vec3{-2, 0, 1}});
        wick::Snapshot snapshot;
        drawn_ = 0;
        for (int frame = 0; frame < 60; ++frame) {
            game::steer(world, handle, effect, frame);
            if (frame == 45) world.save(snapshot);
            if (frame == 50) world.restore(wick::Snapshot{snapshot});
            const std::clock_t start = std::clock();
            world.update(1.0f / 30, backwards);
            updating += std::clock() - start;
            if (frame % 10 == 9) draw(world);
        }
        expect(drawn_ > 0, "something is drawn");
    }

    template <class T>
    void add(const T* values, std::size_t count) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(values);
        for (std::size_t i = 0; i < count * sizeof(T); ++i) hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }

    unsigned long long hash = 0xcbf29ce484222325U;
    std::clock_t updating = 0;

private:
    static void backwards(std::size_t count, const wick::Task& task) {
        while (count > 0) task(--count);
    }

    void draw(wick::World& world) {
        const wick::View view{{0.8f, 0, 0.6f, 0, 0, 1, 0, 0, -0.6f, 0, 0.8f, 0, 0.1f, -0.3f, -30, 1},
                              {1.3f, 0, 0, 0, 0, 1.7f, 0, 0, 0, 0, -1.002f, -1, 0, 0, -0.2f, 0}};
        const std::size_t count = world.write(billboards_, runs_, view).count;
        add(billboards_.data(), count);
        add(vertices_.data(), 4 * world.write(vertices_, runs_, view, 0.5f, &backwards).count);
        add(own_vertices_.data(), 4 * world.write(own_vertices_, runs_, view, own_vertex).count);
        drawn_ += count;
    }

    static constexpr std::size_t room = 20'000;
    std::vector<wick::Billboard> billboards_ = std::vector<wick::Billboard>(room);
    std::vector<wick::Vertex> vertices_ = std::vector<wick::Vertex>(4 * room);
    std::vector<OwnVertex> own_vertices_ = std::vector<OwnVertex>(4 * room);
    std::vector<wick::Run> runs_ = std::vector<wick::Run>(room);
    std::size_t drawn_ = 0;
};

/// The instruction set of the kernels that run a layer.
std::string lanes_of(const wick::Layer& layer) {
    struct Finder final : wick::detail::ModuleVisitor {
        std::string isa;
        void operator()(const wick::detail::ModuleRef& module) override { isa = module.kernels->isa; }
    } finder;
    layer.program->list(finder);
    return finder.isa;
}

std::string with_cooling(int count) {
    return R"({"version": 1, "layers": [
        {"name": "own", "modules": [{"population": )" +
           std::to_string(count) + R"(}, {"curl_noise": 2}, {"cooling": 3}]},
        {"name": "stock", "modules": [{"population": 10}, {"drag": 1}]}]})";
}

void reload(const std::filesystem::path& path, const wick::FileOptions& options) {
    std::ofstream{path} << with_cooling(30);
    wick::EffectFile file{path, options};
    const wick::Handle handle = early_world.play(file.effect());
    early_world.update(0.1f);
    expect(early_world[handle].size() == 40, "a watched file plays");
    std::ofstream{path} << with_cooling(500);
    expect(file.poll(early_world) == wick::Reload::reloaded, "a changed file is loaded");
    early_world.update(0.1f);
    expect(early_world[handle].size() == 510, "its instances follow");
}

/// A layer may have fewer lanes than its world, or more, and a step's births may fill either's batch or not.
void count_births(Player& player) {
    constexpr std::size_t steps = 20;
    for (std::size_t each = 1; each <= 9; ++each) {
        const wick::Effect fountain = game::fountain_in_code(static_cast<float>(32 * each));
        wick::World world;
        world.play(fountain);
        for (std::size_t i = 0; i < steps; ++i) world.update(1.0f / 32);
        expect(world.size() == steps * each, "a layer with the game's lanes has all its births");
        player.play(fountain);
    }
}

/// Types must be recognised whichever side of the library made them.
void edit_and_save(const wick::Effect& loaded, const wick::FileOptions& options, Player& player) {
    wick::EffectDescription description = wick::description_of(loaded);
    std::vector<wick::ModuleDescription>& modules = description.layers[0].modules;
    expect(modules[0].as<wick::Population>() != nullptr && modules[0].as<wick::Rate>() == nullptr &&
               modules[2].as<game::Cooling>() != nullptr,
           "loaded modules have the game's types");
    modules.emplace_back(wick::Spin{1});
    player.play(wick::build_effect(description, options));

    description = wick::description_of(game::effect_in_code());
    description.layers[0].modules.push_back(options.registry.make("velocity"));
    const wick::Effect edited = wick::build_effect(description, options);
    for (const wick::Effect& effect : {loaded, game::effect_in_code(), edited}) {
        std::string text;
        expect(!wick::format_effect(effect, text, options), "an effect is saved");
        player.add(text.data(), text.size());
        player.play(effect);
        player.play(wick::parse_effect(text, options));
    }
}

} // namespace

int main(int argc, char** argv) {
    expect(argc == 3, "there are two arguments");
    Player player;
    for (const char* name : {"campfire", "confetti", "explosion", "fireworks", "magic", "sparks"})
        player.play(wick::load_effect(std::filesystem::path{argv[1]} / (std::string{name} + ".json")));
    const auto updating = static_cast<long long>(player.updating);
    expect(game::assertions > 300 && game::failed_assertions == 0,
           "the invariants hold, by the game's WICK_ASSERT");

    wick::FileOptions options;
    game::add_modules(options.registry);
    const wick::Effect loaded = wick::parse_effect(with_cooling(50), options);
    player.play(loaded);
    expect(loaded.layers()[1].settings.name == "stock", "an effect shows its layers");
    expect(lanes_of(loaded.layers()[0]) == game::own_lanes(), "the game's module runs with the game's lanes");
    count_births(player);
    edit_and_save(loaded, options, player);
    reload(argv[2], options);
    std::printf("hash %016llx lanes %s ticks %lld\n", player.hash, lanes_of(loaded.layers()[1]).c_str(),
                updating);
}
