// Plays of one effect in a world, as compiled or after a round trip through JSON.

#include "effects.hpp"

#include <wick/json.hpp>

#include <stdexcept>

namespace bench {
namespace {

class OneEffect final : public Contender {
public:
    OneEffect(const wick::Effect& effect, const Load& load) : out_(load.capacity() * load.emitters) {
        if (const auto& error = effect.error()) throw std::runtime_error{error->message};
        for (std::size_t i = 0; i < load.emitters; ++i) world_.play(effect);
    }

    void frame() override {
        world_.update(step);
        live_ = world_.write(out_, runs_, {}).count;
    }

    [[nodiscard]] std::size_t live() const override { return live_; }

private:
    wick::World world_;
    std::vector<wick::Billboard> out_;
    std::array<wick::Run, 1> runs_;
    std::size_t live_ = 0;
};

} // namespace

ContenderPointer make_effect(const Load& load, bool from_json) {
    const wick::Effect compiled = effect_of(load);
    if (!from_json) return std::make_unique<OneEffect>(compiled, load);
    std::string text;
    if (const auto error = wick::format_effect(compiled, text)) throw std::runtime_error{error->message};
    return std::make_unique<OneEffect>(wick::parse_effect(text), load);
}

} // namespace bench
