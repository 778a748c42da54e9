#include "workbench.hpp"

namespace editor {

Workbench::Workbench(std::unique_ptr<Session> opened, std::uint32_t seed) : session{std::move(opened)} {
    scenery.has_grid = true;
    transport.show({document().effect(), seed});
    update(0, false);
}

void Workbench::follow_preview() {
    std::string fault;
    const player::Preview now =
        player::read_preview(document().description().metadata, fault).value_or(player::Preview{});
    if (!fault.empty()) status = "The file's view is not used: " + fault;
    const auto view_in = [](const player::Preview& p) {
        return std::tie(p.size, p.distance, p.target, p.yaw, p.pitch, p.flat);
    };
    if (!preview_ || view_in(*preview_) != view_in(now)) camera = Camera::of(document().effect(), now);
    if (now.sway != preview_.value_or(player::Preview{}).sway)
        transport.playing().move_route(
            {.shape = now.sway == glm::vec3{0} ? Route::Shape::still : Route::Shape::eight,
             .reach = now.sway});
    scenery.background = now.background;
    scenery.bloom = now.bloom;
    preview_ = now;
}

void Workbench::update(double seconds, bool in_haste) {
    constexpr std::chrono::milliseconds budget{4};
    if (std::exchange(revision_, document().revision()) != document().revision()) {
        follow_preview();
        transport.show({document().effect(), transport.take().seed, transport.take().route}, in_haste);
        survey_again();
    }
    if (!in_haste) transport.settle();
    transport.advance(seconds);
    if (next_survey_ && next_survey_->work(budget))
        finish_survey();
    else if (!next_survey_ && !in_haste)
        survey_.work(budget);
}

void Workbench::retake(std::uint32_t seed, const Route& route, bool in_haste) {
    transport.show({document().effect(), seed, route}, in_haste);
    survey_again();
}

void Workbench::survey_again() { next_survey_.emplace(transport.take(), transport.length); }

void Workbench::finish_survey() {
    if (!next_survey_) return;
    next_survey_->finish();
    survey_ = std::move(*next_survey_);
    next_survey_.reset();
}

const LayerReport* Workbench::report(std::size_t index) const {
    const bool fits = survey_.layers().size() == document().description().layers.size();
    return fits && index < survey_.layers().size() ? &survey_.layers()[index] : nullptr;
}

void Workbench::edit_preview(const std::string& label, const Json& changes) const {
    document().edit(label, [&](wick::EffectDescription& effect) { change_preview(effect, changes); });
}

void Workbench::frame_effect() {
    finish_survey();
    wick::Bounds all;
    for (const LayerReport& one : survey_.layers())
        if (one.size > 0) all.add(one.bounds);
    camera.hold(all);
}

} // namespace editor
