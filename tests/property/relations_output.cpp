// The ways to write a world show the same picture.

#include "relation.hpp"

namespace property {
namespace {

using wick::HdrVertex;

/// The records of a write, and its runs.
template <class Record>
struct Picture {
    static constexpr std::size_t each =
        std::same_as<Record, wick::Vertex> || std::same_as<Record, HdrVertex> ? wick::vertices_per_quad : 1;

    std::vector<Record> records;
    std::vector<wick::Run> runs;

    /// `more` is a vertex maker, if there is one, the options, and a parallel-for, if there is one.
    template <class... More>
    Picture(wick::World& world, const wick::View& view, const More&... more)
        : records(world.size() * each), runs(world.size()) {
        const wick::Written written = world.write(std::span{records}, runs, view, more...);
        records.resize(written.count * each);
        runs.resize(written.runs);
    }

    /// The records, and what each is drawn with.
    [[nodiscard]] std::string bytes() const {
        std::string all;
        for (const wick::Run& run : runs) {
            const wick::Material& m = run.material;
            all += std::to_string(m.id) + ' ' + std::to_string(static_cast<int>(m.blend)) + ' ' +
                   std::to_string(m.order) + ' ' + std::to_string(m.data.number("softness"));
            all.append(reinterpret_cast<const char*>(records.data() + run.first * each),
                       run.count * each * sizeof(Record));
        }
        return all;
    }
};

template <class Record>
void expect_the_whole_in_parts(wick::World& world, const wick::View& view, float moment) {
    using wick::WriteOptions;
    const std::string whole = Picture<Record>{world, view, WriteOptions{moment}}.bytes();
    const auto orders = [&](int first, int last) {
        return Picture<Record>{world, view, WriteOptions{moment, first, last}}.bytes();
    };
    if (orders(INT_MIN, -1) + orders(0, 0) + orders(1, INT_MAX) != whole)
        throw Mismatch{"the writes of each order differ from the whole"};
    const auto backward = [](std::size_t count, const wick::Task& task) {
        while (count > 0) task(--count);
    };
    if (Picture<Record>{world, view, WriteOptions{moment}, backward}.bytes() != whole)
        throw Mismatch{"the order of tasks changed a write"};
}

void expect_same_quads(const Picture<wick::Vertex>& packed, const Picture<HdrVertex>& full) {
    if (packed.records.size() != full.records.size() || packed.runs.size() != full.runs.size())
        throw Mismatch{"there are not as many HDR quads or runs as packed ones"};
    for (std::size_t i = 0; i < full.records.size(); ++i) {
        const wick::Vertex& a = packed.records[i];
        const HdrVertex& b = full.records[i];
        const glm::vec4 clamped = glm::clamp(glm::vec4{b.r, b.g, b.b, b.a}, 0.0f, 1.0f) * 255.0f;
        if (a.x != b.x || a.y != b.y || a.z != b.z || a.u != b.u || a.v != b.v ||
            glm::any(glm::greaterThan(glm::abs(glm::vec4{a.r, a.g, a.b, a.a} - clamped), glm::vec4{0.501f})))
            throw Mismatch{"HDR vertex " + std::to_string(i) + " differs from the packed one"};
    }
}

/// As a set, since sprites are batched by their facing too.
std::multiset<std::string> quads_in(std::span<const HdrVertex> vertices) {
    std::multiset<std::string> quads;
    for (std::size_t i = 0; i < vertices.size(); i += wick::vertices_per_quad)
        quads.emplace(reinterpret_cast<const char*>(&vertices[i]),
                      wick::vertices_per_quad * sizeof(HdrVertex));
    return quads;
}

/// A write that names a layer has all its particles, and its sprites make its quads. A ribbon is exempt: it
/// has a quad between each two points, which no sprite shows exactly.
void expect_layer_by_name(Stage& stage, const wick::View& view, float moment, std::string_view name) {
    for (const wick::EffectDescription& effect : stage.script.effects)
        for (const wick::LayerDescription& layer : effect.layers)
            if (layer.settings.name == name && layer.material.facing == wick::Facing::ribbon) return;
    const wick::WriteOptions options{.moment = moment, .layers = {name}};
    const Picture<wick::Sprite> sprites{stage.world, view, options};
    std::vector<wick::Sprite> own(stage.world.size());
    std::size_t count = 0;
    for (const wick::InstanceRecord& record : stage.world.instances())
        if (const wick::Instance one = stage.world[record.handle]; !one.asleep())
            count += one.layer(name).write(own, moment);
    if (sprites.records.size() != count) throw Mismatch{"a write by name has other sprites than the layers"};

    std::vector<HdrVertex> made(count * wick::vertices_per_quad);
    for (const wick::Run& run : sprites.runs)
        wick::write_hdr_quads(std::span{sprites.records}.subspan(run.first, run.count),
                              std::span{made}.subspan(run.first * wick::vertices_per_quad), run.material,
                              view);
    if (quads_in(made) != quads_in(Picture<HdrVertex>{stage.world, view, options}.records))
        throw Mismatch{"the sprites of layer " + std::string{name} + " do not make its quads"};
}

void each_kind_of_write(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Stage stage{one, 10};
    stage.make(one.before);
    stage.make(one.after);
    fingerprint(stage, tally);
    wick::World& world = stage.world;
    const float moment = dice.one_of({1.0f, 0.4f});
    // Both see every emitter: one that is out of sight is culled by the bounds of just the layers taken.
    for (const wick::View& view : {wick::View{}, view_from({100, 150, 300})}) {
        switch (dice.whole(0, 3)) {
        case 0: expect_the_whole_in_parts<wick::Billboard>(world, view, moment); break;
        case 1: expect_the_whole_in_parts<wick::Vertex>(world, view, moment); break;
        case 2: expect_the_whole_in_parts<HdrVertex>(world, view, moment); break;
        default: expect_the_whole_in_parts<wick::Sprite>(world, view, moment);
        }
        const wick::WriteOptions options{moment};
        const Picture<HdrVertex> full{world, view, options};
        expect_same_quads({world, view, options}, full);
        if (Picture<HdrVertex>{world, view, [](const HdrVertex& v) { return v; }, options}.bytes() !=
            full.bytes())
            throw Mismatch{"a game's own HDR vertices differ from wick's"};
        for (const wick::Run& run : full.runs)
            if (run.material.only_by_name) throw Mismatch{"a layer was written without being named"};
        for (const std::string_view name : layer_names) expect_layer_by_name(stage, view, moment, name);
    }
}

} // namespace

std::vector<Relation> output_relations() {
    return {{"writes", {.limits = false}, 12, false, each_kind_of_write}};
}

} // namespace property
