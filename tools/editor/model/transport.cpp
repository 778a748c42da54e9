#include "transport.hpp"

#include <chrono>

namespace editor {

glm::vec3 Route::at(double time) const {
    const double angle = time * 2 * static_cast<double>(wick::pi) / static_cast<double>(seconds);
    switch (shape) {
    case Shape::line: return middle + reach * glm::vec3{std::sin(angle), 0, 0};
    case Shape::circle:
        return middle + (reach.z == 0 ? reach * glm::vec3{std::sin(angle), std::cos(angle), 0}
                                      : reach * glm::vec3{std::sin(angle), 0, std::cos(angle)});
    case Shape::eight:
        return middle + reach * glm::vec3{std::sin(angle), std::sin(2 * angle), std::cos(angle)};
    case Shape::still: break;
    }
    return middle;
}

Playing::Playing(Take what)
    : take_{std::move(what)},
      handle_{world_.play(take_.effect,
                          {.position = wick::Vec3{take_.route.at(0)}, .keep = true, .seed = take_.seed})} {}

void Playing::run_to(double time) {
    constexpr double rounding = 1e-7;
    while (time - time_ > rounding) {
        const double dt = time - time_ > frame_seconds - rounding ? frame_seconds : time - time_;
        time_ += dt;
        instance().move_to(take_.route.at(time_));
        world_.update(static_cast<float>(dt));
    }
}

void Playing::skip_to(double time) {
    if (time <= time_) return;
    instance().teleport(take_.route.at(time));
    instance().seek(static_cast<float>(instance().time() + time - time_));
    time_ = time;
}

void Transport::replay(Take take, double time, bool in_haste) {
    using Clock = std::chrono::steady_clock;
    constexpr double longest_replay = 10;
    constexpr double hasty_replay = 0.1;
    const Clock::time_point start = Clock::now();
    ++replays_;
    is_rough_ = in_haste && is_slow_;
    playing_ = Playing{std::move(take)};
    playing_.skip_to(time - (is_rough_ ? hasty_replay : longest_replay));
    playing_.run_to(time);
    if (!is_rough_) is_slow_ = Clock::now() - start > std::chrono::milliseconds{30};
    idle_seconds_ = 0;
}

void Transport::show(const Take& take, bool in_haste) { replay(take, time(), in_haste); }

void Transport::go_to(double time, bool in_haste) { replay(take(), std::max(time, 0.0), in_haste); }

void Transport::settle() {
    if (is_rough_) go_to(time());
}

void Transport::step(int frames) {
    is_playing = false;
    go_to((std::round(time() / frame_seconds) + frames) * frame_seconds);
}

void Transport::play_or_pause() {
    is_playing = !is_playing;
    const bool is_over =
        length > 0 ? time() > static_cast<double>(length) - 1e-6 : playing_.instance().finished();
    if (is_playing && is_over) go_to(0);
}

void Transport::advance(double seconds) {
    constexpr double longest_frame = 0.1;
    constexpr double pause_between_loops = 0.3;
    if (!is_playing) return;
    const double dt = std::min(seconds, longest_frame) * static_cast<double>(speed);
    const double end = length > 0 ? static_cast<double>(length) : 1e9;
    if (length == 0 && playing_.instance().finished())
        idle_seconds_ += seconds;
    else
        playing_.run_to(std::min(time() + dt, end));
    if (idle_seconds_ < pause_between_loops && time() < end - 1e-6) return;
    is_playing = loops;
    if (loops) replay({take().effect, take().seed + (reseeds ? 1 : 0), take().route}, 0, false);
}

} // namespace editor
