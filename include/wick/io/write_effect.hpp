#pragma once

#include "read_effect.hpp"
#include "write_values.hpp"

namespace wick::detail::json {

/// Turns a record or a module into an object.
class RecordWriter final : public TypedFields<RecordWriter> {
public:
    template <class T>
    static Value all_of(T& record, const Catalog& catalog) {
        RecordWriter writer{catalog};
        describe_record(writer, record);
        return std::move(writer.out_);
    }

    /// Only the fields that differ from those of `defaults`.
    template <class T>
    static Value write(T record, const Catalog& catalog, T defaults = {}) {
        const Value unchanged = all_of(defaults, catalog);
        RecordWriter writer{catalog};
        describe_record(writer, record);
        Value& out = writer.out_;
        std::erase_if(out.items, [&](const Value& member) {
            const Value* usual = unchanged.find(member.key);
            return usual != nullptr && flat(*usual) == flat(member);
        });
        const bool only_main = out.items.size() == 1 && out.items[0].key == writer.main_;
        return only_main && out.items[0].kind != Kind::object ? out.items[0] : out;
    }

    template <class T>
    void visit(const T& value, const Field& field) {
        if (field.is_main && out_.items.empty()) main_ = field.name;
        out_.add(field.name, write_value(value, field));
    }

    void text(const std::string& value, const Field& field) { out_.add(field.name, string(value)); }
    void count(std::size_t value, const Field& field) {
        out_.add(field.name, whole(static_cast<std::int64_t>(value)));
    }

    template <class Enum>
    void choice(Enum value, std::span<const std::string_view> names, const Field& field) {
        const auto index = static_cast<std::size_t>(value);
        out_.add(field.name, index < names.size() ? string(names[index]) : Value{});
    }

    void id(std::optional<std::uint32_t> value, const Field& field) {
        if (value) out_.add(field.name, whole(*value));
    }

    template <class T>
    void record(const T& value, const Field& field) {
        out_.add(field.name, write(value, catalog_));
    }

    template <class T>
    void records(const std::vector<T>& values, const Field& field) {
        Value out = list();
        for (const T& value : values) out.items.push_back(write(value, catalog_));
        out_.add(field.name, std::move(out));
    }

    void modules(const std::vector<AnyModule>& values, const Field& field) {
        Value out = list();
        for (const AnyModule& module : values)
            for (const NamedModule& known : catalog_.modules)
                if (known.type == module.type)
                    out.items.push_back(object().add(known.name, write(module, catalog_, known.make())));
        out_.add(field.name, std::move(out));
    }

private:
    explicit RecordWriter(const Catalog& catalog) : catalog_{catalog} {}

    const Catalog& catalog_;
    Value out_ = object();
    std::string_view main_;
};

/// Copies the modules of a program.
class ModuleCollector final : public ModuleVisitor {
public:
    explicit ModuleCollector(const Catalog& catalog) : catalog_{catalog} {}

    void operator()(const ModuleRef& module) override {
        for (const NamedModule& known : catalog_.modules)
            if (known.type->key == module.type) {
                modules.push_back(known.make(module.module));
                return;
            }
        if (unknown.empty()) unknown = module.name;
    }

    std::vector<AnyModule> modules;
    std::string unknown; ///< The first that is not in the catalog.

private:
    const Catalog& catalog_;
};

/// With `game_has_ids`, the ids of textured layers came from the game, and mean nothing in a file.
inline std::optional<Error> write_effect(const Effect& effect, const Registry& registry, bool game_has_ids,
                                         std::string& text) {
    if (const auto& error = effect.error()) return Error{"the effect has an error: " + error->message};
    Value metadata = object();
    if (!effect.metadata().empty() &&
        (Parser::parse(effect.metadata(), metadata) || metadata.kind != Kind::object))
        return Error{"the effect's metadata must be empty or a JSON object"};

    Value layers = list();
    for (const Layer& layer : effect.layers()) {
        ModuleCollector collector{catalog_of(registry)};
        layer.program->list(collector);
        if (!collector.unknown.empty())
            return Error{"layers[" + std::to_string(layers.items.size()) + "] has the module " +
                         collector.unknown +
                         ", which is not in the registry; give it a name with Registry::add"};
        LayerRecord record{layer.settings,
                           {layer.material, layer.settings.texture, layer.material.id},
                           std::move(collector.modules)};
        std::string& texture = record.look.texture;
        std::replace(texture.begin(), texture.end(), '\\', '/');
        if (layer.material.id == default_id(texture) || (game_has_ids && !texture.empty()))
            record.look.id.reset();
        layers.items.push_back(RecordWriter::write(std::move(record), catalog_of(registry)));
    }

    Value document = object();
    document.add("version", whole(format_version));
    for (const Value& member : metadata.items)
        document.items.insert(member.key == "$schema" ? document.items.begin() : document.items.end(),
                              member);
    std::string written = Layout::of(document.add("layers", std::move(layers)));

    // An effect from C++ may be past the limits of a file, or have names that are not UTF-8.
    if (const auto error = EffectReader::read(written, "", registry, {}).error())
        return Error{"the saved effect would not load: " + error->message};
    text = std::move(written);
    return std::nullopt;
}

} // namespace wick::detail::json
