#pragma once

#include "module_type.hpp"
#include "record.hpp"

#if defined(WICK_COMPILED)
namespace wick::detail::inline WICK_LINKAGE {

std::vector<NamedField> fields_of(std::span<const Record> records);
std::optional<Error> set_field(std::span<const Record> records, std::string_view path,
                               const FieldValue& value);

} // namespace wick::detail::inline WICK_LINKAGE
#else
#include "record_entries.hpp"
#endif

namespace wick {
namespace detail {

struct ModuleAccess;

} // namespace detail

/// One module of a layer, as a value. It owns a real module, such as a `Rate`, and reaches its fields through
/// that module's `describe`. A module that no registry knew is kept as its name and its text.
class ModuleDescription {
public:
    /// Holds a copy of `module`, whose kernels this source file then compiles. Its name is that of its type
    /// in snake case, as a stock module's is. `Registry::make` gives one by name, and compiles nothing.
    template <class Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires(!std::derived_from<Module, ModuleDescription> && Policy<Module> &&
                 !detail::ModuleList<Module> && !std::convertible_to<Module, std::string_view>)
    explicit ModuleDescription(const Module& module)
        : name_{detail::snake_case(detail::type_name<Module>)}, module_{detail::runnable(module)} {}

    /// A module that this program does not have. `text` is the JSON that stands under its name in a file. It
    /// is saved as it is, and builds only while it is switched off.
    [[nodiscard]] static ModuleDescription unknown(std::string name, std::string text) {
        ModuleDescription result;
        result.name_ = std::move(name);
        result.text_ = std::move(text);
        return result;
    }

    bool enabled = true;           ///< Switched off, it is kept and saved, but neither checked nor played.
    std::vector<Binding> bindings; ///< By the name of the field.
    std::vector<SourceLine> lines; ///< By the name of the field.

    /// As files and paths have it, such as "size_over_life".
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_known() const { return static_cast<bool>(module_); }
    /// Empty, unless the module is unknown.
    [[nodiscard]] const std::string& text() const { return text_; }

    /// The module itself if it is a `Module`, or null. It lasts until this is destroyed or assigned to.
    template <Policy Module>
    [[nodiscard]] Module* as() {
        return is<Module>() ? static_cast<Module*>(module_.ref().value) : nullptr;
    }

    template <Policy Module>
    [[nodiscard]] const Module* as() const {
        return is<Module>() ? static_cast<const Module*>(module_.ref().value) : nullptr;
    }

    /// Shows each field to a visitor, which may change it. An unknown module has none.
    void describe(Fields& visitor) { module_.describe(visitor); }

    /// A copy of each field, in order.
    [[nodiscard]] std::vector<NamedField> fields() const {
        ModuleDescription copy = *this; // A `describe` may write.
        return detail::fields_of(std::array{detail::record_of(copy, "", &copy.bindings)});
    }

    /// The value of a field, or an empty one if there is no such field.
    [[nodiscard]] FieldValue get(std::string_view field) const { return detail::value_at(fields(), field); }

    /// Sets a field and ends its binding. An unknown name or a value of another type changes nothing, and
    /// gives an error. A value out of range is kept, and `build_effect` reports it.
    [[nodiscard]] std::optional<Error> set(std::string_view field, const FieldValue& value) {
        return detail::set_field(std::array{detail::record_of(*this, "", &bindings)}, field, value);
    }

    /// Compares the type, `enabled`, the bindings and the fields that `describe` shows, but not the lines.
    friend bool operator==(const ModuleDescription& a, const ModuleDescription& b) {
        if (a.enabled != b.enabled || a.is_known() != b.is_known() ||
            !detail::same_bindings(a.bindings, b.bindings))
            return false;
        if (!a.is_known()) return a.name_ == b.name_ && a.text_ == b.text_;
        return a.module_.ref().type == b.module_.ref().type && detail::same_fields(a.fields(), b.fields());
    }

private:
    friend struct detail::ModuleAccess;

    ModuleDescription() = default;

    template <class Module>
    [[nodiscard]] bool is() const {
        return is_known() && module_.ref().type == detail::type_key<std::remove_const_t<Module>>;
    }

    std::string name_;
    std::string text_;
    detail::AnyModule module_;
    /// For a module of a policy from `wick::layer`, which has no kernels of its own: that policy's program.
    std::shared_ptr<const detail::Program> compiled_in_;
};

struct detail::ModuleAccess {
    static ModuleDescription make(std::string name, AnyModule module,
                                  std::shared_ptr<const Program> compiled_in = {}) {
        ModuleDescription result;
        result.name_ = std::move(name);
        result.module_ = std::move(module);
        result.compiled_in_ = std::move(compiled_in);
        return result;
    }

    static const AnyModule& module_of(const ModuleDescription& description) { return description.module_; }
    static const Program* compiled_in(const ModuleDescription& description) {
        return description.compiled_in_.get();
    }
};

} // namespace wick
