#pragma once

// From text to a description: how a file nests its records, and the limits of a file.

#include "../description/layer_records.hpp"
#include "../description/registry.hpp"
#include "parse.hpp"
#include "read_record.hpp"

namespace wick::detail::json {

class DescriptionReader {
public:
    /// `file` is for messages. After an error, `out` is as it was.
    static std::optional<Error> read(std::string_view source, std::string_view file, const Registry& registry,
                                     EffectDescription& out) {
        Value document;
        std::optional<Error> fault = Parser::parse(source, document);
        DescriptionReader reader{registry};
        if (!fault) reader.read_top_level({document, "", fault});
        if (fault) return located(std::move(*fault), file);
        reader.out_.file = file;
        out = std::move(reader.out_);
        return std::nullopt;
    }

private:
    explicit DescriptionReader(const Registry& registry) : registry_{registry} {}

    void read_top_level(const Node& root) {
        if (!root.expect(root.is(Kind::object), R"(an object, as in {"version": 1, "layers": [...]})"))
            return;
        check_keys(root);
        read_metadata(root);
        if (const auto prewarm = root.find("prewarm")) {
            out_.lines.push_back({"prewarm", prewarm->value.line});
            read_value(*prewarm, prewarm_field, out_.prewarm);
        }
        if (const auto parameters = root.find("parameters")) read_parameters(*parameters);
        const auto layers = root.find("layers");
        if (!layers || !layers->expect_list(max_layers)) return;
        out_.lines.push_back({"layers", layers->value.line});
        for (std::size_t i = 0; i < layers->size() && !root.fault; ++i)
            read_layer((*layers)[i], out_.layers.emplace_back());
    }

    /// The version comes first: nothing else about a newer file can be judged.
    static void check_keys(const Node& root) {
        const std::string newest = std::to_string(format_version);
        if (const auto version = root.find("version")) {
            if (version->value.number >= format_version + 1)
                version->fail("is " + brief(version->value.text) +
                              ", which needs a newer wick; this one reads version " + newest);
            version->expect(version->value.number == format_version, newest);
        }
        root.expect_keys(top_level_keys);
        if (!root.find("version")) root.fail(R"(has no "version"; add "version": )" + newest);
        if (!root.find("layers")) root.fail(R"(has no "layers"; it needs a list of at least one)");
    }

    void read_metadata(const Node& root) {
        Value kept = object();
        if (const auto schema = root.find("$schema");
            schema && schema->expect(schema->is(Kind::string), "a string"))
            kept.add("$schema", schema->value);
        if (const auto preview = root.find("preview");
            preview && preview->expect(preview->is(Kind::object), "an object"))
            kept.add("preview", preview->value);
        if (!kept.items.empty()) out_.metadata = flat(kept);
    }

    void read_parameters(const Node& node) {
        if (!node.expect(node.is(Kind::object), R"(an object, as in {"radius": 1})")) return;
        node.expect_at_most(max_entries);
        out_.lines.push_back({node.path, node.value.line});
        for (const Value& member : node.value.items) {
            if (node.fault) return;
            const Node given = node.at(member, printable(member.key)).as_field();
            out_.lines.push_back({given.path, member.line});
            out_.parameters.push_back({member.key, read_numbers(given)});
        }
    }

    void read_record(const Node& node, const Record& record, LayerDescription& layer,
                     Keys first_keys = {}) const {
        if (node.expect(node.is(Kind::object), "an object"))
            RecordReader::read({node, record, layer.lines, out_.parameters, first_keys});
    }

    void read_layer(const Node& node, LayerDescription& layer) {
        const LayerRecords records{layer};
        limit_capacity(node, 1);
        read_record(node, records.settings(), layer, layer_keys);
        if (const auto material = node.find("material")) read_material(*material, layer);
        for_each_entry(node, "modules",
                       [&](const Node& entry, std::size_t /*i*/) { read_module(entry, layer); });
        for_each_entry(node, "sub_emitters", [&](const Node& entry, std::size_t i) {
            layer.settings.sub_emitters.emplace_back();
            read_record(entry, records.sub_emitter(i), layer);
        });
        for_each_entry(node, "trails", [&](const Node& entry, std::size_t i) {
            layer.settings.trails.emplace_back();
            read_record(entry, records.trail(i), layer);
        });
        if (const auto events = node.find("events")) {
            limit_capacity(*events, 0);
            read_record(*events, records.events(), layer);
        }
        total_capacity_ += room_for(layer.settings);
        if (total_capacity_ > max_total_capacity)
            node.fail("brings the total capacity to " + std::to_string(total_capacity_) +
                      "; it may be at most " + std::to_string(max_total_capacity));
    }

    template <std::invocable<const Node&, std::size_t> Read>
    static void for_each_entry(const Node& layer, std::string_view key, const Read& read_entry) {
        const auto entries = layer.find(key);
        if (!entries || !entries->expect_list(max_entries)) return;
        for (std::size_t i = 0; i < entries->size() && !layer.fault; ++i) read_entry((*entries)[i], i);
    }

    /// A file may ask for less room than a program may.
    static void limit_capacity(const Node& owner, double low) {
        if (const auto capacity = owner.find("capacity")) read_whole(*capacity, low, max_total_capacity);
    }

    /// The particles and events that a layer allocates: each type of event that is acted on gets room for one
    /// from every particle.
    static std::size_t room_for(const LayerSettings& settings) {
        std::set<EventType> acted_on;
        for (const SubEmitter& link : settings.sub_emitters) acted_on.insert(link.on);
        if (!settings.trails.empty()) acted_on.insert(EventType::death);
        return settings.capacity * (1 + acted_on.size()) + settings.events.capacity;
    }

    void read_material(const Node& node, LayerDescription& layer) const {
        const LayerRecords records{layer};
        read_record(node, records.material(), layer, material_keys);
        if (const auto atlas = node.find("atlas")) read_record(*atlas, records.atlas(), layer);
        if (const auto data = node.find("data")) read_material_data(*data, layer.settings.material_data);
        if (const auto id = node.find("id")) {
            layer.material.id = static_cast<std::uint32_t>(read_whole(*id, 0, UINT32_MAX));
            layer.keep_zero_id = layer.material.id == 0;
        }
        std::string& texture = layer.settings.texture;
        // In "fx\ring.png" the backslash and the r are a carriage return.
        if (const auto given = node.find("texture"))
            given->expect(texture.find_first_of("\b\f\n\r\t\0", 0, 6) == std::string::npos,
                          R"(a path, with / or \\ between its parts and no lone backslash)");
        std::replace(texture.begin(), texture.end(), '\\', '/');
    }

    static void read_material_data(const Node& node, std::vector<MaterialValue>& out) {
        if (!node.expect(node.is(Kind::object), R"(an object, as in {"softness": 0.5})")) return;
        node.expect_at_most(max_entries);
        for (const Value& member : node.value.items) {
            const Node given = node.at(member, printable(member.key)).as_field();
            MaterialValue& value = out.emplace_back(member.key, member.text);
            if (given.is(Kind::string)) continue;
            const bool single = given.is(Kind::number);
            if (!given.expect(single || (given.size() >= 1 && given.size() <= 4),
                              "a string, a number, or a list of 1 to 4 numbers"))
                return;
            value.text.clear();
            value.numbers.resize(single ? 1 : given.size());
            for (std::size_t i = 0; i < value.numbers.size(); ++i)
                read_value(single ? given : given[i], {}, value.numbers[i]);
        }
    }

    /// The member of an entry that names its module, or null. The only other that it may have is the switch.
    static const Value* module_in(const Node& entry) {
        const std::vector<Value>& members = entry.value.items;
        if (!entry.is(Kind::object) || members.empty() || members.size() > 2) return nullptr;
        if (members.size() == 1) return members.data();
        for (std::size_t i = 0; i < 2; ++i)
            if (members[1 - i].key == switch_key(members[i].key)) return &members[i];
        return nullptr;
    }

    void read_module(const Node& entry, LayerDescription& layer) const {
        const Value* member = module_in(entry);
        entry.expect(member != nullptr,
                     R"(an object with one key, the module's name, as in {"rate": 200} or )"
                     R"({"rate": {"per_second": 200, "delay": 1}}, and perhaps "enabled": false)");
        if (member == nullptr) return;
        ModuleDescription& module = layer.modules.emplace_back(registry_.make(member->key));
        if (module.is_known()) {
            RecordReader::read({entry.at(*member, member->key), record_of(module, "", &module.bindings),
                                module.lines, out_.parameters});
        } else {
            module = ModuleDescription::unknown(member->key, flat(*member));
            module.lines.push_back({"", member->line});
        }
        if (const auto enabled = entry.find(switch_key(member->key)))
            read_value(*enabled, {}, module.enabled);
    }

    const Registry& registry_;
    EffectDescription out_;
    std::size_t total_capacity_ = 0;
};

} // namespace wick::detail::json
