#include "gallery.hpp"

#include "../model/session.hpp"

namespace editor {
namespace {

/// When the most light is shown.
double fullest_time(const Take& take) {
    Playing playing{take};
    std::vector<wick::Sprite> sprites;
    double best_time = 0;
    float best = -1;
    for (const double time : {0.05, 0.1, 0.2, 0.3, 0.45, 0.7, 1.0, 1.6, 2.4, 3.2, 4.0}) {
        playing.run_to(time);
        sprites.resize(playing.world().size());
        float light = 0;
        for (std::size_t layer = 0; layer < take.effect.layers().size(); ++layer)
            for (const wick::Sprite& s : std::span{sprites}.first(playing.instance().write(layer, sprites)))
                light += std::sqrt(s.size.x * s.size.y) * std::min(s.color.w, 1.0f) *
                         std::min(std::max({s.color.x, s.color.y, s.color.z}), 1.0f);
        if (light > best) std::tie(best, best_time) = std::pair{light, time};
    }
    return best_time;
}

} // namespace

void Gallery::paint(Scene& scene, Card& card, Playing& playing, glm::ivec2 pixels) {
    scene.draw(card.canvas, pixels, playing, textures_, card.camera, card.scenery);
}

void Gallery::update_picture(Scene& scene, std::size_t i, glm::ivec2 pixels, bool is_hovered) {
    if (!cards_[i]) {
        if (!may_paint_) return;
        const player::Preview preview = preview_of(starters[i].description);
        const Take take{wick::build_effect(starters[i].description, file_options()),
                        1,
                        {.shape = Route::Shape::eight, .reach = preview.sway}};
        cards_[i] = std::make_unique<Card>(Card{take,
                                                Camera::of(take.effect, preview),
                                                {preview.background, preview.bloom},
                                                fullest_time(take),
                                                Canvas{}});
    }
    Card& card = *cards_[i];
    if (is_hovered) {
        if (std::exchange(hovered_, i) != i) {
            transport_ = {};
            transport_.show(card.take);
            transport_.go_to(card.best_time);
        }
        transport_.advance(static_cast<double>(ImGui::GetIO().DeltaTime));
        paint(scene, card, transport_.playing(),
              pixels + 1); // The other size asks for the still picture again.
    } else if (card.canvas.size() != pixels && may_paint_) {
        may_paint_ = !is_hurried_;
        if (hovered_ == i) hovered_.reset();
        Playing still{card.take};
        still.run_to(card.best_time);
        paint(scene, card, still, pixels);
    }
}

const Starter* Gallery::show(Scene& scene, bool is_hurried) {
    may_paint_ = true;
    is_hurried_ = is_hurried;
    const float gap = em(0.8f);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::clamp(static_cast<int>(room / em(12.5f)), 1, 6);
    const float width = std::floor(room / static_cast<float>(columns) - gap);
    const glm::vec2 size{width, std::floor(width * 0.72f)};
    // Twice as fine as it is shown, or thin sparks would break up.
    const glm::ivec2 pixels{glm::max(2.0f * size * vector_of(ImGui::GetIO().DisplayFramebufferScale), 1.0f)};
    const Starter* chosen = nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{gap, gap});
    for (std::size_t i = 0; i < starters.size(); ++i) {
        if (static_cast<int>(i) % columns != 0) ImGui::SameLine();
        const glm::vec2 corner = vector_of(ImGui::GetCursorScreenPos());
        const std::string name = gui::in_words(starters[i].name);
        if (ImGui::InvisibleButton(name.c_str(), {size.x, size.y + em(1.8f)})) chosen = &starters[i];
        WICK_NOTE_WIDGET(name);
        if (!ImGui::IsItemVisible()) continue;
        const bool is_hovered = ImGui::IsItemHovered();
        update_picture(scene, i, pixels, is_hovered);
        list.AddRectFilled(point_of(corner), ImGui::GetItemRectMax(),
                           ImGui::GetColorU32(is_hovered ? ImGuiCol_ButtonHovered : ImGuiCol_FrameBg),
                           em(0.35f));
        if (cards_[i])
            list.AddImageRounded(texture_id(cards_[i]->canvas.texture()), point_of(corner),
                                 point_of(corner + size), {0, 1}, {1, 0}, IM_COL32_WHITE, em(0.35f),
                                 ImDrawFlags_RoundCornersTop);
        const float line = corner.y + size.y + em(0.4f);
        list.AddText({corner.x + em(0.6f), line}, ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
        list.AddText({corner.x + size.x - em(1.7f), line}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                     starters[i].is_flat ? "2D" : "3D");
    }
    ImGui::PopStyleVar();
    return chosen;
}

} // namespace editor
