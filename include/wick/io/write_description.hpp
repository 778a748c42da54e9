#pragma once

// From a description to text.

#include "../description/layer_records.hpp"
#include "../description/linking.hpp"
#include "../world/binding.hpp"
#include "read_description.hpp"
#include "write_values.hpp"

namespace wick::detail::json {

/// Turns the fields of one record into an object.
class RecordWriter final : public TypedFields<RecordWriter> {
public:
    static Value all_of(const Record& record) { return RecordWriter{record}.out_; }

    /// Only the fields that differ from those of `defaults`. A main field on its own needs no object.
    static Value write(const Record& record, const Record& defaults) {
        const Value unchanged = all_of(defaults);
        RecordWriter writer{record};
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
        const Binding* binding = Bindable<T> ? record_.binding_of(field) : nullptr;
        out_.add(field.name,
                 binding != nullptr ? string('$' + binding->parameter) : write_value(value, field));
    }

private:
    explicit RecordWriter(const Record& record) : record_{record} { record.show(*this); }

    const Record& record_;
    Value out_ = object();
    std::string_view main_;
};

class DescriptionWriter {
public:
    /// After an error, `text` is as it was.
    static std::optional<Error> write(EffectDescription description, const Registry& registry,
                                      std::string& text) {
        DescriptionWriter writer{registry};
        std::string written = Layout::of(writer.top_level(description));
        if (writer.error_) return writer.error_;

        // What was made in C++ may be past the limits of a file, or have names that are not UTF-8.
        EffectDescription again;
        if (auto error = DescriptionReader::read(written, "", registry, again))
            return Error{"the saved effect would not load: " + error->message, error->path};
        if (auto error = find_lost_binding(description, again)) return error;
        text = std::move(written);
        return std::nullopt;
    }

private:
    explicit DescriptionWriter(const Registry& registry) : catalog_{catalog_of(registry)} {}

    void fail(const std::string& path, const std::string& complaint) {
        if (!error_) error_ = Error{path + complaint, path};
    }

    static void add_unless_empty(Value& owner, std::string_view key, Value value) {
        if (!value.items.empty()) owner.add(key, std::move(value));
    }

    /// Puts the members that have these keys first, in this order.
    static Value ordered(Value out, Keys first_keys) {
        const auto rank = [&](const Value& member) {
            return std::find(first_keys.begin(), first_keys.end(), member.key);
        };
        for (auto next = out.items.begin(); next != out.items.end(); ++next)
            std::rotate(std::find_if(out.items.begin(), next,
                                     [&](const Value& earlier) { return rank(*next) < rank(earlier); }),
                        next, next + 1);
        return out;
    }

    Value top_level(EffectDescription& description) {
        Value document = object();
        if (!description.metadata.empty() &&
            (Parser::parse(description.metadata, document) || document.kind != Kind::object)) {
            error_ = Error{"the effect's metadata must be empty or a JSON object"};
            return {};
        }
        Value parameters = object();
        for (const Parameter& parameter : description.parameters)
            parameters.add(parameter.name, write_numbers(parameter.value.numbers()));
        Value layers = list();
        for (LayerDescription& one : description.layers)
            layers.items.push_back(write_layer(one, indexed("layers", layers.items.size())));
        if (!same_value(description.prewarm, 0.0f))
            document.add("prewarm", write_value(description.prewarm, prewarm_field));
        add_unless_empty(document, "parameters", std::move(parameters));
        document.add("version", whole(format_version)).add("layers", std::move(layers));
        return ordered(std::move(document), top_level_keys);
    }

    Value write_layer(LayerDescription& layer, const std::string& path) {
        LayerDescription plain{.settings = {.sub_emitters = {SubEmitter{}}, .trails = {Trail{}}}};
        const LayerRecords defaults{plain};
        const LayerRecords records{layer};
        std::replace(layer.settings.texture.begin(), layer.settings.texture.end(), '\\', '/');

        Value material = RecordWriter::write(records.material(), defaults.material());
        if (has_own_id(layer)) material.add("id", whole(layer.material.id));
        add_unless_empty(material, "atlas", RecordWriter::write(records.atlas(), defaults.atlas()));
        add_unless_empty(material, "data", write_material_data(layer.settings.material_data));
        Value modules = list();
        for (ModuleDescription& one : layer.modules)
            modules.items.push_back(write_module(one, path, modules.items.size()));
        Value sub_emitters = list();
        for (std::size_t i = 0; i < layer.settings.sub_emitters.size(); ++i)
            sub_emitters.items.push_back(
                RecordWriter::write(records.sub_emitter(i), defaults.sub_emitter(0)));
        Value trails = list();
        for (std::size_t i = 0; i < layer.settings.trails.size(); ++i)
            trails.items.push_back(RecordWriter::write(records.trail(i), defaults.trail(0)));

        Value out = RecordWriter::write(records.settings(), defaults.settings());
        add_unless_empty(out, "material", ordered(std::move(material), material_keys));
        add_unless_empty(out, "modules", std::move(modules));
        add_unless_empty(out, "sub_emitters", std::move(sub_emitters));
        add_unless_empty(out, "trails", std::move(trails));
        add_unless_empty(out, "events", RecordWriter::write(records.events(), defaults.events()));
        return ordered(std::move(out), layer_keys);
    }

    static Value write_material_data(const std::vector<MaterialValue>& values) {
        Value out = object();
        for (const MaterialValue& value : values) {
            Value numbers = list();
            for (const float one : value.numbers) numbers.items.push_back(write_value(one, {}));
            if (numbers.items.empty())
                out.add(value.name, string(value.text));
            else
                out.add(value.name, numbers.items.size() == 1 ? numbers.items[0] : numbers);
        }
        return out;
    }

    Value write_module(ModuleDescription& one, const std::string& layer, std::size_t index) {
        std::string name = one.name();
        Value value;
        if (!one.is_known()) {
            if (const auto error = Parser::parse(one.text(), value))
                fail(layer + indexed(".modules", index),
                     " is an unknown module whose text is not JSON: " + error->message);
        } else if (const NamedModule* known = catalog_.find(ModuleAccess::module_of(one).ref().type, name)) {
            AnyModule defaults = known->make();
            value = RecordWriter::write(record_of(one, "", &one.bindings), record_of(defaults));
            name = known->name;
        } else {
            fail(layer, has_unregistered(one));
        }
        Value entry = object();
        entry.add(name, std::move(value));
        if (!one.enabled) entry.add(switch_key(name), boolean(false));
        return entry;
    }

    /// A file has no place for a binding but its field.
    static std::optional<Error> find_lost_binding(const EffectDescription& given,
                                                  const EffectDescription& saved) {
        std::optional<Error> error;
        const auto compare = [&](const Place& place, const std::vector<Binding>& all,
                                 const std::vector<Binding>& kept) {
            for (const Binding& binding : all)
                if (!error && std::find(kept.begin(), kept.end(), binding) == kept.end())
                    error = place.report(binding.field,
                                         " cannot be bound to " + brief(quote('$' + binding.parameter)));
        };
        const Place effect{&given};
        for (std::size_t i = 0; i < given.layers.size(); ++i) {
            compare(effect.layer(i), given.layers[i].bindings, saved.layers[i].bindings);
            for (std::size_t k = 0; k < given.layers[i].modules.size(); ++k)
                compare(effect.module(i, k), given.layers[i].modules[k].bindings,
                        saved.layers[i].modules[k].bindings);
        }
        return error;
    }

    const Catalog& catalog_;
    std::optional<Error> error_;
};

} // namespace wick::detail::json
