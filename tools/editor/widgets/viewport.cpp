#include "viewport.hpp"

#include <glm/geometric.hpp>

namespace editor {
namespace {

ImU32 color_of(GuideKind kind, int alpha = 255) {
    switch (kind) {
    case GuideKind::shape: return IM_COL32(110, 200, 255, alpha);
    case GuideKind::velocity: return IM_COL32(130, 230, 150, alpha);
    case GuideKind::force: return IM_COL32(220, 150, 255, alpha);
    case GuideKind::solid: break;
    }
    return IM_COL32(255, 130, 120, alpha);
}

float pixel_density() { return ImGui::GetIO().DisplayFramebufferScale.x; }

float units_high(const Workbench& bench) {
    return bench.camera.units_per_pixel(bench.pixels) * static_cast<float>(bench.pixels.y);
}

void show_dimensions(Workbench& bench) {
    for (const bool is_flat : {true, false}) {
        bool is_on = bench.camera.is_flat == is_flat;
        if (switch_button(is_flat ? "2D" : "3D", is_on,
                          is_flat ? "A flat view, with y down." : "A view in perspective, with y up.") &&
            is_on) {
            Camera other = bench.camera;
            other.is_flat = is_flat;
            other.span = glm::vec2{units_high(bench)};
            other.zoom.reset();
            other.orbit.distance = std::clamp(units_high(bench) * 1.2f, 0.1f, 1e4f);
            bench.edit_preview("Change the view", other.as_preview(bench.pixels));
        }
        ImGui::SameLine(0, is_flat ? 1 : -1);
    }
}

void show_light(Workbench& bench) {
    glm::vec3 color = bench.scenery.background;
    if (ImGui::ColorEdit3("##background", &color.x,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip)) {
        std::string hex = "#";
        for (int i = 0; i < 3; ++i)
            hex += wick::detail::hex_byte(wick::detail::round_to_byte(255 * color[i]));
        bench.edit_preview("Change the background", {{"background", hex}});
    }
    WICK_NOTE_WIDGET("##background");
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        ImGui::GetColorU32(ImGuiCol_TextDisabled), em(0.2f));
    gui::tooltip("The background.");
    gui::beside();
    if (bool is_on = bench.scenery.bloom.has_value();
        switch_button("Bloom", is_on,
                      "Treats colours as light, as an HDR renderer does: what is brighter than white glows."))
        bench.edit_preview("Switch bloom", {{"bloom", is_on ? Json(0.5) : Json()}});
    if (!bench.scenery.bloom) return;
    ImGui::SameLine(0, 1);
    if (float amount = *bench.scenery.bloom;
        gui::drag("##bloom", amount, {.name = "", .min = 0, .max = 10}, em(3)))
        bench.edit_preview("Change bloom", {{"bloom", tidy(static_cast<double>(amount))}});
}

void show_route(Workbench& bench) {
    constexpr std::array<std::string_view, 4> names{"stands still", "on a line", "on a circle",
                                                    "on an eight"};
    const Take& take = bench.transport.take();
    Route route = take.route;
    int shape = static_cast<int>(route.shape);
    if (gui::choose("##route", shape, names, em(7.5f))) {
        const float reach = units_high(bench) / 3;
        route.shape = static_cast<Route::Shape>(shape);
        route.reach = bench.camera.is_flat ? glm::vec3{reach, reach, 0} : glm::vec3{reach, 0, reach};
        if (route.shape == Route::Shape::eight) route.reach = {1.4f * reach, reach / 2, route.reach.z / 2};
    }
    gui::tooltip("Sends the emitter along a path, to try trails. You can also drag its ring.");
    if (route.shape != Route::Shape::still) {
        ImGui::SameLine(0, 1);
        gui::drag("##round", route.seconds, {.name = "", .unit = "s", .min = 0.2f, .max = 60}, em(3));
        gui::tooltip("Seconds for one round.");
    }
    if (route.middle != glm::vec3{0}) {
        gui::beside();
        if (gui::button("Home", "Puts the emitter back at the origin.")) route.middle = {};
    }
    if (route != take.route) bench.retake(take.seed, route, ImGui::IsAnyItemActive());
}

} // namespace

void Viewport::show_tools(Workbench& bench) {
    show_dimensions(bench);
    switch_button("Grid", bench.scenery.has_grid, "The grid (G).");
    gui::beside();
    switch_button("Guides", shows_guides,
                  "The chosen layer's shapes, forces and colliders, with their handles (H).");
    gui::beside();
    bool is_sharp = !bench.scenery.is_filtered;
    switch_button("Pixels", is_sharp, "Draws textures and the screenshot unfiltered, as pixel art needs.");
    bench.scenery.is_filtered = !is_sharp;
    ImGui::SameLine();
    show_light(bench);
    gui::beside();
    if (bool is_on = bench.scenery.backdrop != nullptr; switch_button(
            "Screenshot", is_on, "Puts a picture of your game behind the effect, at its true size.")) {
        bench.scenery.backdrop.reset();
        if (is_on) pick_backdrop();
    }
    ImGui::SameLine();
    if (gui::button("Frame", "Shows the whole effect (F).")) bench.frame_effect();
    if (bench.camera.is_flat) {
        gui::beside();
        const std::string zoom =
            formatted("%.0f%%###zoom", static_cast<double>(100 / bench.camera.units_per_pixel(bench.pixels)));
        if (gui::button(zoom.c_str(), "Click for true size: one pixel for each unit.", true, {em(3.6f), 0}))
            bench.camera.zoom = 1;
    }
    ImGui::SameLine();
    show_route(bench);
}

std::optional<glm::vec2> Viewport::on_screen(const Workbench& bench, glm::vec3 point) const {
    const std::optional<glm::vec2> pixel = bench.camera.pixel_of(point, bench.pixels);
    if (!pixel || !(glm::length(*pixel) < 1e5f)) return std::nullopt;
    return corner_ + *pixel / pixel_density();
}

/// Grips that would cover each other are set apart.
std::vector<Viewport::Grip> Viewport::grips_of(const Workbench& bench, const Guides& guides,
                                               glm::vec3 emitter) const {
    std::vector<Grip> grips;
    const auto add = [&](const std::optional<Handle>& handle, glm::vec3 position) {
        std::optional<glm::vec2> pixel = on_screen(bench, position);
        if (!pixel) return;
        const auto is_near = [&](const Grip& other) { return glm::distance(other.pixel, *pixel) < em(0.9f); };
        while (std::any_of(grips.begin(), grips.end(), is_near)) *pixel += glm::vec2{-em(0.35f), em(0.35f)};
        grips.push_back({handle, position, *pixel});
    };
    add(std::nullopt, emitter);
    for (const Handle& handle : guides.handles) add(handle, handle.position);
    return grips;
}

void Viewport::drag(Workbench& bench, const Grip& grip) const {
    const glm::vec2 moved = vector_of(ImGui::GetMouseDragDelta(0, 2)) * pixel_density();
    const std::optional<glm::vec2> start = bench.camera.pixel_of(grip.position, bench.pixels);
    if (!start || moved == glm::vec2{0}) return;
    glm::vec3 way = bench.camera.point_at(*start + moved, grip.position, bench.pixels) - grip.position;
    if (ImGui::GetIO().KeyShift) {
        const float longest = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
        way *= glm::vec3{glm::equal(glm::abs(way), glm::vec3{longest})};
    }
    if (grip.handle) {
        bench.document().set_dragging(true);
        bench.document().edit("Drag " + grip.handle->name, [&](wick::EffectDescription& effect) {
            if (bench.layer < effect.layers.size() &&
                grip.handle->module < effect.layers[bench.layer].modules.size())
                grip.handle->move(effect.layers[bench.layer].modules[grip.handle->module],
                                  grip.position + way);
        });
        return;
    }
    Route route = bench.transport.take().route;
    route.middle = middle_at_press_ + way;
    if (bench.transport.is_playing)
        bench.transport.playing().move_route(route);
    else if (route != bench.transport.take().route)
        bench.retake(bench.transport.take().seed, route, true);
}

void Viewport::steer(Workbench& bench, const Grip* hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(0) && hovered != nullptr) {
        held_ = *hovered;
        middle_at_press_ = bench.transport.take().route.middle;
    }
    if (!ImGui::IsItemActive() && held_) {
        if (!held_->handle) bench.survey_again();
        held_.reset();
    }
    const glm::vec2 moved = vector_of(io.MouseDelta) * pixel_density();
    if (held_) {
        drag(bench, *held_);
    } else if (ImGui::IsItemActive() && (bench.camera.is_flat || !ImGui::IsMouseDown(0) || io.KeyShift)) {
        bench.camera.pan(moved, bench.pixels);
    } else if (ImGui::IsItemActive()) {
        bench.camera.orbit.steer({.left_drag = moved / static_cast<float>(bench.pixels.y)});
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0 && !held_)
        bench.camera.zoom_by(std::exp2(io.MouseWheel / 4),
                             (vector_of(io.MousePos) - corner_) * pixel_density(), bench.pixels);
}

void Viewport::draw_guides(const Workbench& bench, const Guides& guides, std::span<const Grip> grips,
                           const Grip* hovered) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float thickness = em(0.08f);
    for (const Outline& outline : guides.outlines) {
        for (const glm::vec3 point : outline.points) {
            if (const std::optional<glm::vec2> pixel = on_screen(bench, point))
                list.PathLineTo(point_of(*pixel));
            else
                list.PathStroke(color_of(outline.kind, 150), 0, thickness);
        }
        list.PathStroke(color_of(outline.kind, 150), 0, thickness);
    }
    for (const Grip& grip : grips) {
        const ImVec2 at = point_of(grip.pixel);
        const float radius = em(&grip == hovered ? 0.42f : 0.3f);
        widget_map.note(grip.handle ? grip.handle->name : "emitter", point_of(grip.pixel - radius),
                        point_of(grip.pixel + radius));
        if (!grip.handle) {
            list.AddCircle(at, 1.4f * radius, IM_COL32(0, 0, 0, 160), 0, 4 * thickness);
            list.AddCircle(at, 1.4f * radius, accent_color, 0, 2 * thickness);
            continue;
        }
        list.AddLine(at, point_of(on_screen(bench, grip.position).value_or(grip.pixel)),
                     color_of(grip.handle->kind, 90));
        list.AddCircleFilled(at, radius + thickness, IM_COL32(0, 0, 0, 200));
        list.AddCircleFilled(at, radius, color_of(grip.handle->kind));
    }
}

void Viewport::draw_notes(const Workbench& bench) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (frame_aspect) {
        const float margin = (size_.x - size_.y * *frame_aspect) / 2;
        for (const float left : {0.0f, size_.x - margin})
            if (margin > 0)
                list.AddRectFilled(point_of(corner_ + glm::vec2{left, 0}),
                                   point_of(corner_ + glm::vec2{left + margin, size_.y}),
                                   IM_COL32(0, 0, 0, 150));
    }
    const bool is_dark = glm::dot(bench.scenery.background, glm::vec3{0.33f}) < 0.5f;
    const ImU32 ink = is_dark ? IM_COL32(255, 255, 255, 120) : IM_COL32(0, 0, 0, 150);
    if (bench.scenery.has_grid)
        list.AddText(
            point_of(corner_ + glm::vec2{em(0.6f), size_.y - em(1.5f)}), ink,
            formatted("grid: %g", static_cast<double>(grid_spacing(bench.camera, bench.pixels))).c_str());
}

void Viewport::draw_picture(Workbench& bench, Scene& scene) {
    const example::View view = bench.camera.view(bench.pixels);
    Shown now{bench.transport.replays(), bench.transport.time(), bench.pixels, view.projection * view.view,
              bench.scenery};
    for (const wick::Layer& layer : bench.transport.take().effect.layers())
        now.images.push_back(bench.session->textures[layer.settings.texture].image);
    if (now == shown_) return;
    shown_ = std::move(now);
    scene.draw(canvas_, bench.pixels, bench.transport.playing(), bench.session->textures, bench.camera,
               bench.scenery);
}

void Viewport::show(Workbench& bench, Scene& scene) {
    show_tools(bench);
    corner_ = vector_of(ImGui::GetCursorScreenPos());
    size_ = glm::floor(glm::max(vector_of(ImGui::GetContentRegionAvail()), 16.0f));
    bench.pixels = size_ * pixel_density();
    ImGui::InvisibleButton("viewport", point_of(size_),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    WICK_NOTE_WIDGET("viewport");

    const glm::vec3 emitter = bench.transport.take().route.at(bench.transport.time());
    const float grain =
        std::pow(10.0f, std::floor(std::log10(2 * bench.camera.units_per_pixel(bench.pixels))));
    const Guides guides = shows_guides
                              ? guides_of(bench.document().description(), bench.layer,
                                          {emitter, units_high(bench) / 2, grain, bench.camera.is_flat})
                              : Guides{};
    const std::vector<Grip> grips = shows_guides ? grips_of(bench, guides, emitter) : std::vector<Grip>{};
    const Grip* hovered = nullptr;
    float nearest = em(0.8f);
    for (const Grip& grip : grips) {
        const float distance = glm::distance(grip.pixel, vector_of(ImGui::GetMousePos()));
        if (ImGui::IsItemHovered() && distance < nearest)
            std::tie(hovered, nearest) = std::pair{&grip, distance};
    }
    if (hovered != nullptr)
        gui::tooltip(hovered->handle ? hovered->handle->name : "The emitter. Moving it changes no file.");
    steer(bench, hovered);

    draw_picture(bench, scene);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(texture_id(canvas_.texture()), point_of(corner_), point_of(corner_ + size_), {0, 1},
                  {1, 0});
    list.PushClipRect(point_of(corner_), point_of(corner_ + size_), true);
    list.AddRect(point_of(corner_), point_of(corner_ + size_), IM_COL32(0, 0, 0, 200));
    draw_notes(bench);
    draw_guides(bench, guides, grips, hovered);
    list.PopClipRect();
}

} // namespace editor
