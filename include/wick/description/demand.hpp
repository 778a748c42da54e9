#pragma once

// Works out how many particles each layer will have at once, without playing it.

#include "../modules/emission.hpp"
#include "../modules/guidance.hpp"
#include "../modules/regions.hpp"
#include "../modules/timeline.hpp"
#include "effect_description.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// Births of `size` particles at a time, at even intervals. A rate, a burst and what a sub-emitter or a trail
/// gives are all written as these.
struct Pulses {
    double start = 0;
    double period = 1;
    double count = 1;
    double size = 1;

    /// Stands for a time or a count that has no end, and leaves a double room to multiply it.
    static constexpr double endless = 1e12;

    /// `total` births whose exact times are not known, spread evenly. Real ones bunch, so this errs low, and
    /// a margin keeps it so where pieces meet.
    static Pulses spread(double start, double length, double total) {
        constexpr double margin = 0.95;
        const double count = length > 0 ? most(std::floor(total), 1.0) : 1;
        return {start, length > 0 ? length / count : 1, count, margin * total / count};
    }

    [[nodiscard]] double length() const { return (count - 1) * period; }

    /// How many pulses there have been by `time`. One that is due within a rounding error counts.
    [[nodiscard]] double before(double time) const {
        constexpr double rounding = 1e-6;
        const double due = (time - start) / period;
        return limit(std::floor(due + rounding) + 1, 0.0, count);
    }

    /// The expected number alive, with lifespans drawn evenly from `shortest` to `longest`.
    [[nodiscard]] double alive_at(double time, double shortest, double longest) const {
        const double dead = before(time - longest);
        const double old = before(time - shortest);
        const double mean_old_age = time - start - period * (dead + old - 1) / 2;
        const double old_share =
            old > dead ? limit((longest - mean_old_age) / (longest - shortest), 0.0, 1.0) : 0;
        return size * (before(time) - old + (old - dead) * old_share);
    }
};

/// The room that a layer needs on an emitter that stands still. It is meant to be exact for rates, bursts and
/// populations, and otherwise too low, never too high, so that a warning that rests on it is true. Births
/// that depend on the game or on collisions are left out.
class Demand {
public:
    /// For each layer, the most particles expected at once. `order` has parents before their children.
    static std::vector<double> of(const EffectDescription& description, std::span<const std::size_t> order) {
        std::vector<Demand> layers(description.layers.size());
        std::vector<double> peaks(layers.size());
        for (const std::size_t i : order) {
            const LayerDescription& layer = description.layers[i];
            for (const ModuleDescription& module : layer.modules)
                if (module.enabled) layers[i].add_module(module);
            peaks[i] = layers[i].peak();
            // A layer that drops births has fewer children than its modules ask for.
            if (!exceeds(peaks[i], layer.settings.capacity))
                layers[i].feed(layer.settings, description, layers);
        }
        return peaks;
    }

    static bool exceeds(double peak, std::size_t capacity) {
        return std::floor(peak + 0.25) > static_cast<double>(capacity);
    }

private:
    /// Keeps the work small. Leaving births out only lowers the result.
    static constexpr std::size_t most_sources = 64;
    /// A float such as 0.3f is a little long, which must not let in one more birth.
    static constexpr double shortening = 1 - 1e-6;

    void add(const Pulses& pulses) {
        if (pulses.size > 0 && pulses.count > 0 && births_.size() < most_sources) births_.push_back(pulses);
    }

    void add_module(const ModuleDescription& module) {
        if (const auto* rate = module.as<Rate>()) add_rate(*rate);
        if (const auto* burst = module.as<Burst>()) {
            const double times = burst->times == 0 ? Pulses::endless : burst->times;
            const bool repeats = burst->interval > 0;
            add(Pulses{burst->delay, repeats ? burst->interval : 1, repeats ? times : 1,
                       static_cast<double>(burst->count)});
        }
        if (const auto* beam = module.as<Beam>()) {
            add(Pulses{.size = static_cast<double>(beam->points)});
            shortest_ = longest_ = Pulses::endless * shortening;
        }
        if (const auto* population = module.as<Population>()) population_ += population->count;
        if (const auto* minimum = module.as<MinimumCount>()) fewest_ = most<double>(fewest_, minimum->count);
        if (const auto* timeline = module.as<Timeline>()) add_first_cycle(*timeline);
        if (const auto* lifespan = module.as<Lifespan>()) {
            shortest_ = least<double>(lifespan->seconds.min, Pulses::endless) * shortening;
            longest_ = least<double>(lifespan->seconds.max, Pulses::endless) * shortening;
            chance_ = lifespan->chance;
        }
        knows_lifespans_ = knows_lifespans_ && !may_end_lives(module);
    }

    void add_rate(const Rate& rate) {
        const auto length = least<double>(rate.duration, Pulses::endless);
        if (rate.curve.keys().size() < 2 || rate.duration >= forever) {
            const double per_second = static_cast<double>(rate.per_second) * rate.curve(0.0f);
            if (per_second > 0)
                add(Pulses{rate.delay, 1 / per_second, std::ceil(length * per_second * shortening), 1});
            return;
        }
        // The rate has 64 even steps. Each piece takes the mean of four.
        constexpr int pieces = 16;
        constexpr int steps = 4;
        for (int piece = 0; piece < pieces; ++piece) {
            double factor = 0;
            for (int step = 0; step < steps; ++step)
                factor +=
                    most(rate.curve((static_cast<float>(piece * steps + step) + 0.5f) / (pieces * steps)),
                         0.0f) /
                    steps;
            add(Pulses::spread(rate.delay + length * piece / pieces, length / pieces,
                               factor * rate.per_second * length / pieces));
        }
    }

    /// At its shortest and its slowest.
    void add_first_cycle(const Timeline& timeline) {
        const float mean = lane(integrate(timeline.curve, 1.0f).first, 0);
        const double base = mean > 1 ? timeline.base.max : timeline.base.min;
        const double rate = most(base + (timeline.per_second.min - base) * static_cast<double>(mean), 0.0);
        add(Pulses::spread(timeline.delay.min, timeline.duration.min, rate * timeline.duration.min));
    }

    /// A game's module may, unless it has none of the hooks that could.
    static bool may_end_lives(const ModuleDescription& module) {
        const ModuleRef& ref = ModuleAccess::module_of(module).ref();
        const std::string_view type = ref.type.facts->spelling;
        if (type.starts_with("wick::") || type.starts_with("struct wick::"))
            return module.as<KillBox>() != nullptr || module.get("scales") == FieldValue{"lifespan"} ||
                   module.as<KillSphere>() != nullptr || module.get("kill").as<bool>().value_or(false);
        const auto has = [&](Hook hook) {
            return ref.kernels->kernels[static_cast<std::size_t>(hook)] != nullptr;
        };
        return ref.kernels == nullptr || has(Hook::spawn) || has(Hook::collide) || has(Hook::update);
    }

    /// Looks just after a pulse of each source, once that has reached its steady state or its end.
    [[nodiscard]] double peak() const {
        double peak = most(population_, fewest_);
        for (const Pulses& source : births_) {
            // Particles that may die at any time are still born together.
            if (!knows_lifespans_) {
                peak = most(peak, source.size * chance_);
                continue;
            }
            const double time =
                source.start + source.period * least(source.count - 1, std::ceil(longest_ / source.period));
            double alive = 0;
            for (const Pulses& other : births_) alive += other.alive_at(time, shortest_, longest_);
            peak = most(peak, alive * chance_);
        }
        return peak;
    }

    void feed(const LayerSettings& settings, const EffectDescription& description,
              std::vector<Demand>& layers) const {
        const auto child_named = [&](const std::string& name) -> Demand& {
            std::size_t i = 0;
            while (description.layers[i].settings.name != name) ++i;
            return layers[i];
        };
        const double mean_life = (shortest_ + longest_) / 2;
        std::vector<Pulses> sources = births_;
        for (Pulses& source : sources) source.size *= chance_;
        if (population_ > 0) {
            // Its members are replaced as they die, whatever else is born.
            sources.clear();
            if (knows_lifespans_ && mean_life > 0)
                sources.push_back(
                    Pulses::spread(0, Pulses::endless, population_ * Pulses::endless / mean_life));
        }
        for (const SubEmitter& link : settings.sub_emitters) {
            Demand& child = child_named(link.layer);
            for (const Pulses& source : sources)
                if (link.tag < 0) child.add(at_events(source, link));
        }
        for (const Trail& link : settings.trails) {
            Demand& child = child_named(link.layer);
            for (const Pulses& source : sources)
                if (knows_lifespans_)
                    child.add(
                        Pulses::spread(source.start, source.length() + longest_,
                                       source.count * source.size * std::floor(mean_life * link.per_second)));
        }
    }

    /// What a sub-emitter gives for the particles of one source.
    [[nodiscard]] Pulses at_events(Pulses source, const SubEmitter& link) const {
        source.size *= link.count;
        if (link.on == EventType::birth) return source;
        if (link.on != EventType::death || !knows_lifespans_ || longest_ >= Pulses::endless * shortening)
            return {.size = 0};
        source.start += shortest_;
        if (shortest_ == longest_) return source;
        return Pulses::spread(
            source.start, source.length() + source.period * (source.count > 1 ? 1 : 0) + longest_ - shortest_,
            source.count * source.size);
    }

    std::vector<Pulses> births_;
    double population_ = 0;
    double fewest_ = 0;
    double chance_ = 1;            ///< That a birth takes place.
    double shortest_ = shortening; ///< Without a `Lifespan`, a particle lives 1 s.
    double longest_ = shortening;
    bool knows_lifespans_ = true;
};

} // namespace wick::detail

#include "../restore_macros.hpp"
