#pragma once

// The top level of a file, and the rules that span its layers.

#include "parse.hpp"
#include "read_records.hpp"

#include <functional>

namespace wick::detail::json {

using MaterialIds = std::function<std::optional<std::uint32_t>(const std::string& texture)>;

class EffectReader {
public:
    /// `file` is for messages.
    static Effect read(std::string_view source, std::string_view file, const Registry& registry,
                       const MaterialIds& material_id) {
        Value document;
        std::optional<Fault> fault = Parser::parse(source, document);
        const Node root{document, "", fault};
        if (!fault) check_top_level(root);
        if (fault) return Effect{fault->error(file, source)};

        EffectReader reader{root.at(*document.find("layers"), "layers"), catalog_of(registry)};
        Effect effect = reader.make_effect(metadata_of(document));
        // The game is asked for textures only once the file is known to be sound.
        if (!fault && material_id && reader.ask_for_ids(material_id))
            effect = reader.make_effect(effect.metadata());
        return fault ? Effect{fault->error(file, source)} : effect;
    }

private:
    EffectReader(Node layers, const Catalog& catalog) : node_{std::move(layers)} {
        if (!node_.expect_list(max_layers) || !node_.expect(node_.size() > 0, "a list of at least one layer"))
            return;
        for (std::size_t i = 0; i < node_.size() && !node_.fault; ++i) read_layer(i, catalog);
        for (std::size_t i = 0; i < node_.size() && !node_.fault; ++i) {
            check_links(node_[i], "sub_emitters");
            check_links(node_[i], "trails");
        }
    }

    /// The version comes first: nothing else about a newer file can be judged.
    static void check_top_level(const Node& root) {
        if (!root.expect(root.is(Kind::object), R"(an object, as in {"version": 1, "layers": [...]})"))
            return;
        const std::string newest = std::to_string(format_version);
        const Value* version = root.value.find("version");
        if (version != nullptr) {
            const Node node = root.at(*version, "version");
            if (version->number >= format_version + 1)
                node.fail("is " + brief(version->text) +
                          ", which needs a newer wick; this one reads version " + newest);
            node.expect(version->number == format_version, newest);
        }
        root.expect_keys(std::array<std::string_view, 4>{"$schema", "version", "preview", "layers"});
        if (version == nullptr) root.fail(R"(has no "version"; add "version": )" + newest);
        if (root.value.find("layers") == nullptr)
            root.fail(R"(has no "layers"; it needs a list of at least one)");
        if (const Value* schema = root.value.find("$schema"))
            root.at(*schema, "$schema").expect(schema->kind == Kind::string, "a string");
        if (const Value* preview = root.value.find("preview"))
            root.at(*preview, "preview").expect(preview->kind == Kind::object, "an object");
    }

    static std::string metadata_of(const Value& document) {
        Value kept = object();
        for (const std::string_view key : {"$schema", "preview"})
            if (const Value* member = document.find(key)) kept.add(key, *member);
        return kept.items.empty() ? "" : flat(kept);
    }

    /// A member of an object, or the object if it has none.
    static Node member(const Node& node, std::string_view key) {
        const Value* found = node.value.find(key);
        return found != nullptr ? node.at(*found, key) : node;
    }

    [[nodiscard]] Node texture_of(std::size_t layer) const {
        return member(member(node_[layer], "material"), "texture");
    }

    /// The particles and events that a layer allocates. See `EffectPlan::link_layer`.
    static std::size_t room_for(const LayerSettings& settings) {
        std::set<EventType> acted_on;
        for (const SubEmitter& link : settings.sub_emitters) acted_on.insert(link.on);
        if (!settings.trails.empty()) acted_on.insert(EventType::death);
        return settings.capacity * (1 + acted_on.size()) + settings.events.capacity;
    }

    void read_layer(std::size_t i, const Catalog& catalog) {
        LayerRecord record;
        RecordReader::read(node_[i], catalog, record);
        if (node_.fault) return;

        std::string& texture = record.settings.texture = record.look.texture;
        // In "fx\ring.png" the backslash and the r are a carriage return.
        texture_of(i).expect(texture.find_first_of("\b\f\n\r\t\0", 0, 6) == std::string::npos,
                             R"(a path, with / or \\ between its parts and no lone backslash)");
        std::replace(texture.begin(), texture.end(), '\\', '/');
        record.look.material.id = record.look.id.value_or(default_id(texture));

        total_capacity_ += room_for(record.settings);
        if (total_capacity_ > max_total_capacity)
            node_[i].fail("brings the total capacity to " + std::to_string(total_capacity_) +
                          "; it may be at most " + std::to_string(max_total_capacity));
        for (const Layer& earlier : layers_) {
            if (!record.settings.name.empty() && earlier.settings.name == record.settings.name)
                member(node_[i], "name").expect(false, "a name that no earlier layer has");
            if (!record.look.id && !texture.empty() && earlier.settings.texture != texture &&
                default_id(earlier.settings.texture) == record.look.material.id)
                texture_of(i).fail("has the same hash as " + brief(quote(earlier.settings.texture)) +
                                   R"(; give its material an "id")");
        }
        layers_.push_back({record.look.material, record.settings, catalog.link(std::move(record.modules))});
    }

    void check_links(const Node& layer, std::string_view key) const {
        std::vector<std::string_view> names;
        for (const Layer& other : layers_)
            if (!other.settings.name.empty()) names.emplace_back(other.settings.name);
        const Node links = member(layer, key);
        for (std::size_t i = 0; i < links.size() && !node_.fault; ++i) {
            if (links[i].value.find("layer") == nullptr) links[i].fail(R"(has no "layer"; it must name one)");
            const Node name = member(links[i], "layer");
            name.expect(!names.empty(), "the name of a layer, and none has a name");
            read_choice(name, names);
        }
    }

    bool ask_for_ids(const MaterialIds& material_id) {
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            if (layers_[i].settings.texture.empty()) continue;
            const std::optional<std::uint32_t> id = material_id(layers_[i].settings.texture);
            if (!id) return texture_of(i).expect(false, "a texture that the game can load");
            layers_[i].material.id = *id;
        }
        return true;
    }

    [[nodiscard]] Effect make_effect(const std::string& metadata) const {
        Effect effect{layers_, metadata};
        if (const auto& error = effect.error()) node_.fail("cannot play: " + error->message);
        return effect;
    }

    Node node_;
    std::vector<Layer> layers_;
    std::size_t total_capacity_ = 0;
};

} // namespace wick::detail::json
