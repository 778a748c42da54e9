// Every described field of every stock module, set to the worst that a game could give it.

#include "rig.hpp"

#include <limits>

namespace rig {
namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr std::array hostile_values{std::numeric_limits<float>::quiet_NaN(),
                                    infinite,
                                    -infinite,
                                    3e38f,
                                    -3e38f,
                                    1e9f,
                                    -1e9f,
                                    1e-38f,
                                    -1.0f,
                                    0.0f};

/// Sets every number in the field at `index` to `value`, and works out from its description if that is valid.
class Spoiler final : public Fields {
public:
    Spoiler(int index, float value) : skip_{index}, value_{value} {}

    void operator()(bool& flag, const Field& f) override { set(flag, !flag, f, true); }
    void operator()(float& number, const Field& f) override { set(number, value_, f, allows(f, value_)); }
    void operator()(Range& range, const Field& f) override {
        set(range, Range{value_}, f, allows(f, value_));
    }
    void operator()(glm::vec4& color, const Field& f) override {
        set(color, glm::vec4{value_}, f, allows(f, value_));
    }
    void operator()(Curve& curve, const Field& f) override {
        set(curve, Curve{1, value_}, f, allows(f, value_));
    }

    void operator()(int& number, const Field& f) override {
        const float whole = std::isnan(value_) ? 0 : std::trunc(std::clamp(value_, -2e9f, 2e9f));
        set(number, static_cast<int>(whole), f, allows(f, whole));
    }
    void operator()(Vec3& vector, const Field& f) override {
        set(vector, Vec3{value_, value_, value_}, f, allows(f, value_) && (!f.is_direction || value_ != 0));
    }
    void operator()(Gradient& gradient, const Field& f) override {
        set(gradient, Gradient{glm::vec4{1}, glm::vec4{value_}}, f, allows(f, value_));
    }
    void operator()(Mesh& mesh, const Field& f) override {
        const std::array<glm::vec3, 3> corners{{{value_, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        set(mesh, Mesh{corners}, f, allows(f, value_));
    }

    std::string name; ///< Empty if the module has no field at that index.
    bool valid = false;

private:
    static bool allows(const Field& f, float value) {
        return value >= f.min && (value <= f.max || f.max == forever);
    }

    template <class T>
    void set(T& target, const T& value, const Field& f, bool is_valid) {
        if (skip_-- != 0) return;
        target = value;
        name = f.name;
        valid = is_valid;
    }

    int skip_;
    float value_;
};

/// One module with one spoilt field: what `check` says of it, and what it draws unchecked.
struct Outcome {
    std::optional<Error> error;
    std::vector<Sprite> sprites;
};

void spoil_each_field(std::string_view module, const std::function<Outcome(Fields&)>& attempt) {
    for (int index = 0;; ++index)
        for (const float value : hostile_values) {
            Spoiler spoiler{index, value};
            const Outcome outcome = attempt(spoiler);
            if (spoiler.name.empty()) {
                CHECK(index > 0);
                return;
            }
            const std::string place = std::string{module} + "." + spoiler.name;
            const std::string message = outcome.error.value_or(Error{}).message;
            CAPTURE(place, value, message);
            CHECK((spoiler.valid ? message.empty() : message.starts_with(place)));
            CHECK(std::all_of(outcome.sprites.begin(), outcome.sprites.end(), [](const Sprite& s) {
                return std::isfinite(
                    glm::dot(glm::dvec3{s.position} + glm::dvec3{s.velocity}, glm::dvec3{1}) +
                    glm::dot(glm::dvec4{s.color}, glm::dvec4{1}) + s.size.x + s.size.y + s.rotation);
            }));
        }
}

template <class M>
void spoil_module() {
    spoil_each_field(detail::type_name<M>, [](Fields& spoiler) {
        M module;
        module.describe(spoiler);
        Scene scene{{Sphere{}, Velocity{.spread = pi}, NormalVelocity{}, ConstantForce{{0, -10}}, module}, 5};
        scene.run(0.1f, 20);
        // The engine discards a particle that is not finite, which would hide the fault.
        if (!detail::OneOf<M, Lifespan, KillBox, KillSphere> && !requires { module.kill; })
            CHECK(scene.emitter.size() == 5);
        return Outcome{check(module), scene.sprites()};
    });
}

template <class M>
void spoil_emission() {
    spoil_each_field(detail::type_name<M>, [](Fields& spoiler) {
        M module;
        module.describe(spoiler);
        Emitter emitter{Modules{Rate{}, Burst{}, Population{}, RateOverDistance{}}, {.capacity = 16}};
        emitter.edit_policy([&](M& part) { part = module; });
        for (int step = 0; step < 3; ++step) {
            emitter.move_to({step, 0, 0});
            emitter.update(0.4f);
        }
        std::vector<Sprite> sprites(emitter.size());
        emitter.write(sprites);
        return Outcome{check(module), sprites};
    });
}

} // namespace

TEST_CASE("check names the module and field of any bad value, and unchecked output stays finite") {
    []<class... M>(const std::variant<M...>&) { (spoil_module<M>(), ...); }(Module{});
    spoil_emission<Rate>();
    spoil_emission<Burst>();
    spoil_emission<Population>();
    spoil_emission<RateOverDistance>();
}

} // namespace rig
