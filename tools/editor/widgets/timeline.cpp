#include "timeline.hpp"

namespace editor {
namespace {

enum class Icon : std::uint8_t { start, back, play, pause, on };

struct Column {
    const char* title;
    float right; ///< In ems from the left. Figures end there.
    const char* help;
};

constexpr float name_ems = 7.5f;
constexpr float bar_ems = 29;
constexpr std::array<Column, 5> table{{
    {"live", 10.2f, "The particles that are alive now."},
    {"room", 14.2f, "The layer's capacity. Click one to fit it to what the layer needs."},
    {"drops", 17.8f, "Births that found no room, over the whole timeline."},
    {"cost", 22.4f,
     "Microseconds for one frame at the layer's fullest, update and output together, as measured here."},
    {"motion", 27.6f,
     "A formula is the cheapest: particles are not stepped. Colliders and most forces but gravity, drag and "
     "wind need steps."},
}};

float row_height() { return std::round(em(1.35f)); }

bool icon_button(const char* id, Icon icon, std::string_view help) {
    const bool is_pressed = gui::button(id, help, true, {em(2), 0});
    const glm::vec2 middle = (vector_of(ImGui::GetItemRectMin()) + vector_of(ImGui::GetItemRectMax())) / 2.0f;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    const auto at = [&](float x, float y) { return point_of(middle + glm::vec2{x, y} * em(0.36f)); };
    const auto bar = [&](float x) { list.AddRectFilled(at(x - 0.25f, -1), at(x + 0.25f, 1), ink); };
    const auto wedge = [&](float base, float tip) {
        const float side = tip > base ? 1.0f : -1.0f; // Clockwise, or its edges are not smoothed.
        list.AddTriangleFilled(at(base, -side), at(tip, 0), at(base, side), ink);
    };
    switch (icon) {
    case Icon::start: bar(-1.2f), wedge(0.2f, -1), wedge(1.4f, 0.2f); break;
    case Icon::back: wedge(0.3f, -1.1f), bar(0.9f); break;
    case Icon::play: wedge(-0.8f, 1.1f); break;
    case Icon::pause: bar(-0.55f), bar(0.55f); break;
    case Icon::on: bar(-0.9f), wedge(-0.3f, 1.1f); break;
    }
    ImGui::SameLine(0, 1);
    return is_pressed;
}

void show_controls(Workbench& bench) {
    Transport& transport = bench.transport;
    if (icon_button("##start", Icon::start, "To the start (R).")) transport.go_to(0);
    if (icon_button("##back", Icon::back, "One frame back (Left).")) transport.step(-1);
    if (icon_button("##play", transport.is_playing ? Icon::pause : Icon::play, "Play or pause (Space)."))
        transport.play_or_pause();
    if (icon_button("##on", Icon::on, "One frame on (Right).")) transport.step(1);
    ImGui::SameLine(0, em(0.6f));
    ImGui::AlignTextToFramePadding();
    gui::text(formatted("%.2f s", transport.time()));
    ImGui::SameLine(em(13.4f));
    gui::drag("##speed", transport.speed, {.name = "", .min = 0.02f, .max = 8}, em(6), "speed ");
    ImGui::SameLine();
    switch_button("Loop", transport.loops, "Starts again at the end.");
    ImGui::SameLine(0, 1);
    if (drag_seconds("##length", transport.length, em(4.2f))) bench.survey_again();
    gui::tooltip("Where the timeline ends. At 0, it ends with the effect.");
    ImGui::SameLine();
    if (int seed = static_cast<int>(transport.take().seed & INT32_MAX);
        drag_whole("##seed", seed, 0, INT32_MAX, "seed %d", em(5.5f)))
        bench.retake(static_cast<std::uint32_t>(seed), transport.take().route, true);
    ImGui::SameLine(0, 1);
    switch_button("New each loop", transport.reseeds, "Each loop takes the next seed.");
    ImGui::SameLine();
    ImGui::TextDisabled("%zu particles", transport.playing().world().size());
}

void put_figure(const std::string& text, float right, float top, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImGui::GetWindowDrawList()->AddText(
        {std::round(right - size.x), top + std::round((row_height() - size.y) / 2)}, color, text.c_str());
}

void fit_capacity(Workbench& bench, std::size_t layer) {
    wick::EffectDocument& document = bench.document();
    const std::string name = gui::label_of(document.description(), layer);
    const std::optional<std::size_t> capacity =
        fitting_capacity(document.description(), layer, bench.transport.take().route);
    bench.status = capacity ? name + " needs room for " + std::to_string(*capacity) + '.'
                            : "No capacity fits " + name + ": it has no births here, or grows without end.";
    if (capacity)
        document.edit("Fit a capacity", [&](wick::EffectDescription& effect) {
            effect.layers[layer].settings.capacity = *capacity;
        });
}

std::string note_for(Workbench& bench, std::size_t layer, const LayerReport& report) {
    const std::string texture = bench.document().description().layers[layer].settings.texture;
    if (const std::string& fault = bench.session->textures[texture].fault; !fault.empty())
        return fault + ": see Material.";
    if (bench.document().error()) return {};
    return why_unseen(bench.document(), layer, report, bench.camera.view(bench.pixels),
                      bench.camera.units_per_pixel(bench.pixels));
}

} // namespace

float Timeline::height_for(std::size_t layers) {
    return ImGui::GetFrameHeightWithSpacing() +
           static_cast<float>(std::max<std::size_t>(layers, 3) + 1) * row_height() + em(0.3f);
}

void Timeline::show_ruler(Workbench& bench) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    for (const Column& column : table) {
        ImGui::SetCursorScreenPos({corner.x + em(column.right - 3.4f), corner.y});
        ImGui::Dummy({em(3.4f), row_height()});
        gui::tooltip(column.help);
        put_figure(column.title, corner.x + em(column.right), corner.y, faint);
    }
    ImGui::SetCursorScreenPos({left_, corner.y});
    ImGui::InvisibleButton("ruler", {width_, row_height()});
    WICK_NOTE_WIDGET("ruler");
    if (ImGui::IsItemActive()) {
        const double share =
            std::clamp(static_cast<double>((ImGui::GetMousePos().x - left_) / width_), 0.0, 1.0);
        const double time = std::round(share * seconds_ / frame_seconds) * frame_seconds;
        bench.transport.is_playing = false;
        if (std::abs(time - bench.transport.time()) > 1e-4) bench.transport.go_to(time, true);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                       em(0.2f), ImDrawFlags_RoundCornersTop);
    const double least = seconds_ * static_cast<double>(em(3.2f) / width_);
    double step = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= step < least ? factor : 1;
    for (int i = 0; x_of(i * step) < left_ + width_ - em(2); ++i) {
        const float x = std::round(x_of(i * step));
        list.AddLine({x, corner.y + row_height() / 2}, {x, corner.y + row_height()}, faint);
        list.AddText({x + em(0.25f), corner.y + em(0.15f)}, faint, formatted("%g", i * step).c_str());
    }
}

void Timeline::show_bar(Workbench& bench, std::size_t layer, const LayerReport& report) {
    const float top = ImGui::GetCursorScreenPos().y;
    ImGui::InvisibleButton("bar", {width_, row_height()});
    WICK_NOTE_WIDGET("bar");
    wick::LayerDescription shifted = bench.document().description().layers[layer];
    if (ImGui::IsItemHovered() && shift_start(shifted, 0)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) {
        held_ = shifted;
        bench.layer = layer;
    }
    if (ImGui::IsItemActive() && held_ && ImGui::IsMouseDragging(0)) {
        shifted = *held_;
        shift_start(shifted,
                    std::round(ImGui::GetMouseDragDelta().x / width_ * static_cast<float>(seconds_) * 100) /
                        100);
        bench.document().set_dragging(true);
        bench.document().edit("Move a layer in time",
                              [&](wick::EffectDescription& effect) { effect.layers[layer] = shifted; });
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float low = top + row_height() - 2;
    const float high = top + 2;
    const std::string note = note_for(bench, layer, report);
    const bool is_chosen = bench.layer == layer;
    const ImU32 full = is_chosen ? accent_color : IM_COL32(100, 145, 215, 255);
    const auto faded = [&](ImU32 alpha) {
        return (full & ~IM_COL32_A_MASK) | (note.empty() ? alpha : alpha / 5) << IM_COL32_A_SHIFT;
    };
    for (int column = 0; column < static_cast<int>(width_); ++column) {
        const auto frame_at = [&](int x) {
            return std::min(
                static_cast<std::size_t>(x / static_cast<double>(width_) * seconds_ / frame_seconds),
                report.counts.size());
        };
        std::size_t count = 0;
        for (std::size_t i = frame_at(column); i <= frame_at(column + 1) && i < report.counts.size(); ++i)
            count = std::max(count, report.counts[i]);
        if (count == 0) continue;
        const float x = left_ + static_cast<float>(column);
        list.AddRectFilled({x, high}, {x + 1, low}, faded(50));
        list.AddRectFilled(
            {x, std::lerp(low - 1, high, static_cast<float>(count) / static_cast<float>(report.peak))},
            {x + 1, low}, faded(170));
    }
    if (note.empty()) return;
    list.AddText({left_ + em(0.4f), top + em(0.17f)},
                 bench.document().is_hidden(layer) ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                                                   : gui::warning_color,
                 note.c_str());
    widget_map.note("note: " + note);
    gui::tooltip(note);
}

void Timeline::show_row(Workbench& bench, std::size_t layer) {
    const gui::Scope scope{layer};
    widget_map.field = "row " + std::to_string(layer);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImU32 plain =
        ImGui::GetColorU32(bench.document().is_hidden(layer) ? ImGuiCol_TextDisabled : ImGuiCol_Text);
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const auto figure = [&](std::size_t column, const std::string& text, ImU32 color) {
        put_figure(text, corner.x + em(table[column].right), corner.y, color);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 end{left_ + width_, corner.y + row_height()};
    list.AddRectFilled({left_, corner.y}, end, IM_COL32(0, 0, 0, layer % 2 == 0 ? 70 : 45));
    if (bench.layer == layer)
        list.AddRectFilled(corner, {left_ - em(0.5f), end.y}, ImGui::GetColorU32(ImGuiCol_Header), em(0.2f));
    if (ImGui::InvisibleButton("name", {em(table[0].right), row_height()})) bench.layer = layer;
    WICK_NOTE_WIDGET("name");
    list.PushClipRect(corner, {corner.x + em(name_ems), end.y}, true);
    list.AddText({corner.x + em(0.35f), corner.y + em(0.17f)}, plain,
                 gui::label_of(bench.document().description(), layer).c_str());
    list.PopClipRect();

    const wick::LayerSettings settings = bench.document().description().layers[layer].settings;
    ImGui::SetCursorScreenPos({corner.x + em(table[0].right + 0.5f), corner.y + 1});
    const bool fits =
        ImGui::InvisibleButton("fit", {em(table[1].right - table[0].right - 0.2f), row_height() - 2});
    WICK_NOTE_WIDGET("fit");
    gui::tooltip("Click to fit the capacity to what the layer needs.");
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                       ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_FrameBg),
                       em(0.2f));
    figure(1, std::to_string(settings.capacity), plain);

    ImGui::SetCursorScreenPos({left_, corner.y});
    if (const LayerReport* const report = bench.report(layer)) {
        const ImU32 of_drops = report->dropped > 0 && !settings.drop_on_purpose ? gui::error_color : faint;
        figure(0, std::to_string(bench.transport.playing().instance().layer(layer).size()), plain);
        figure(2, std::to_string(report->dropped), of_drops);
        if (const std::optional<double> cost = report->microseconds)
            figure(3, formatted(*cost < 10 ? "%.1f \xc2\xb5s" : "%.0f \xc2\xb5s", *cost), faint);
        figure(4, report->has_formula ? "formula" : "stepped", faint);
        show_bar(bench, layer, *report);
    } else {
        ImGui::Dummy({width_, row_height()});
    }
    if (fits) fit_capacity(bench, layer);
    widget_map.field.clear();
}

void Timeline::show(Workbench& bench) {
    show_controls(bench);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    left_ = std::round(corner.x + em(bar_ems));
    width_ = std::max(room.x - em(bar_ems) - ImGui::GetStyle().ScrollbarSize, em(4));
    // The scale stands still under a drag.
    if (!held_ || !ImGui::IsAnyItemActive()) {
        seconds_ = std::max(bench.survey().seconds(), 0.25);
        held_.reset();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    show_ruler(bench);
    ImGui::BeginChild("rows");
    for (std::size_t i = 0; i < bench.document().description().layers.size(); ++i) show_row(bench, i);
    const float x = std::round(x_of(std::min(bench.transport.time(), seconds_)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(corner, {corner.x + room.x, corner.y + room.y});
    list.AddLine({x, corner.y}, {x, corner.y + room.y}, IM_COL32(255, 255, 255, 220));
    list.AddTriangleFilled({x - em(0.3f), corner.y}, {x + em(0.3f) + 1, corner.y},
                           {x + 0.5f, corner.y + em(0.5f)}, IM_COL32_WHITE);
    list.PopClipRect();
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace editor
