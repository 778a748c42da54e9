// The editor's menus, keys and screens.

#include "editor.hpp"

namespace editor {
namespace {

constexpr const char* keys_help =
    "Space plays and pauses. Left and Right step by a frame, and R goes to the start.\n\n"
    "In the viewport, a drag turns a 3D view and pans a 2D one. A right or middle drag pans, and the wheel "
    "zooms. "
    "F frames the effect, G shows the grid and H the handles. With Shift, a handle keeps to one axis.\n\n"
    "Drag a number to change it, or double-click it to type. Click a field's name to reset it, or to bind it "
    "to a parameter.\n\n"
    "Drag a bar of the timeline to start its layer later, and click a layer's room to fit its capacity.";

/// A gap that can be dragged. Returns by how many ems it was.
float splitter(const char* id, bool is_upright) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton(id, is_upright ? ImVec2{em(0.6f), std::max(room.y, 1.0f)}
                                          : ImVec2{std::max(room.x, 1.0f), em(0.5f)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const ImVec2 moved = ImGui::IsItemActive() ? ImGui::GetIO().MouseDelta : ImVec2{};
    return (is_upright ? moved.x : moved.y) / em(1);
}

/// A child window has padding only if it has a border, so it gets one that cannot be seen.
void begin_padded(const char* id, float width, float padding) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{padding, em(0.6f)});
    ImGui::PushStyleColor(ImGuiCol_Border, 0);
    begin_bordered(id, {width, 0});
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

} // namespace

void Editor::show_file_menu() {
    const bool is_open = bench_ != nullptr;
    if (command("New", "Ctrl+N")) shows_start_ = true;
    if (command("Open", "Ctrl+O")) pick_effect();
    if (begin_menu("Open recent", !recent_.empty())) {
        for (const Path& file : recent_)
            if (gui::menu_item(text_of(file))) open_or_say(file);
        ImGui::EndMenu();
    }
    if (host_.upload && command("Upload", nullptr)) host_.upload();
    ImGui::Separator();
    if (command("Save", "Ctrl+S", is_open)) save();
    if (command("Save as", "Ctrl+Shift+S", is_open)) save_as();
    if (host_.download && command("Download with textures", nullptr, is_open)) download();
    if (command("Export pictures", "Ctrl+E", is_open && !shows_start_)) export_.is_open = true;
    if (host_.download) return;
    ImGui::Separator();
    if (command("Quit", "Ctrl+Q")) quit();
}

/// The layers of the starters that are in the same units.
void Editor::show_add_menu() {
    wick::EffectDocument& document = bench_->document();
    for (const Starter& starter : gallery_.starters) {
        if (starter.is_flat != bench_->camera.is_flat || !begin_menu(gui::in_words(starter.name))) continue;
        for (std::size_t i = 0; i < starter.description.layers.size(); ++i) {
            if (!gui::menu_item(gui::label_of(starter.description, i))) continue;
            bench_->layer = document.description().layers.size();
            document.insert_layers(bench_->layer, wick::detail::copy_layer(starter.description, i));
        }
        ImGui::EndMenu();
    }
}

void Editor::show_view_menu() {
    if (command("Frame the effect", "F")) bench_->frame_effect();
    if (command("Back to the file's view", nullptr))
        bench_->camera =
            Camera::of(bench_->document().effect(), preview_of(bench_->document().description()));
    if (command("Keep this view in the file", nullptr))
        bench_->edit_preview("Keep the view", bench_->camera.as_preview(bench_->pixels));
    const Route& route = bench_->transport.take().route;
    if (command("Keep this path in the file", nullptr,
                route.shape == Route::Shape::eight || route.shape == Route::Shape::still)) {
        const auto reach = [&](int axis) { return tidy(static_cast<double>(route.reach[axis])); };
        bench_->edit_preview(
            "Keep the path",
            {{"sway", route.shape == Route::Shape::still ? Json() : Json{reach(0), reach(1), reach(2)}}});
    }
}

void Editor::show_menus() {
    if (!ImGui::BeginMenuBar()) return;
    const bool is_editing = bench_ && !shows_start_;
    if (begin_menu("File")) {
        show_file_menu();
        ImGui::EndMenu();
    }
    if (begin_menu("Edit", is_editing)) {
        wick::EffectDocument& document = bench_->document();
        if (command(("Undo: " + std::string{document.undo_label()} + "###undo").c_str(), "Ctrl+Z",
                    document.can_undo()))
            document.undo();
        if (command(("Redo: " + std::string{document.redo_label()} + "###redo").c_str(), "Ctrl+Y",
                    document.can_redo()))
            document.redo();
        if (command("Duplicate the layer", "Ctrl+D")) document.duplicate_layer(bench_->layer++);
        ImGui::EndMenu();
    }
    if (begin_menu("Ready-made layers", is_editing)) {
        show_add_menu();
        ImGui::EndMenu();
    }
    if (begin_menu("View", is_editing)) {
        show_view_menu();
        ImGui::EndMenu();
    }
    if (gui::menu_item("Help")) dialogs_.ask({"Mouse and keys", keys_help});
    if (is_editing) {
        const float width = ImGui::CalcTextSize(bench_->status.c_str()).x;
        ImGui::SetCursorPosX(
            std::max(ImGui::GetCursorPosX() + em(2), ImGui::GetWindowWidth() - width - em(0.8f)));
        ImGui::TextDisabled("%s", bench_->status.c_str());
        widget_map.note("status: " + bench_->status);
    }
    ImGui::EndMenuBar();
}

void Editor::show_start() {
    begin_padded("side", em(15), em(0.8f));
    gui::wrapped("wick editor", accent_color);
    gui::hint("Click an effect to start from a copy of it.");
    ImGui::Spacing();
    if (bench_ && gui::button(("Back to " + bench_->session->name() + "###back").c_str(), {}, true, {-1, 0}))
        shows_start_ = false;
    if (gui::button("Open a file", {}, true, {-1, 0})) pick_effect();
    if (host_.upload &&
        gui::button("Upload files", "An effect and its textures, or a zip file of them.", true, {-1, 0}))
        host_.upload();
    gui::hint("Or drop one here: wick's own, Particle Designer, cocos2d, Starling, libGDX or pixi.");
    ImGui::Dummy({0, em(1)});
    if (!recent_.empty()) gui::hint("Recent");
    for (std::size_t i = 0; i < recent_.size(); ++i) {
        const gui::Scope scope{i};
        if (gui::menu_item(text_of(recent_[i].filename()))) open_or_say(recent_[i]);
        gui::tooltip(text_of(recent_[i]));
    }
    ImGui::EndChild();
    ImGui::SameLine();
    begin_padded("gallery", 0, em(0.4f));
    if (const Starter* const starter = gallery_.show(scene_, host_.has_window))
        unless_work_is_lost([this, starter] {
            const bool is_blank = starter->name.starts_with("blank ");
            adopt(std::make_unique<Session>(host_.places, is_blank ? "effect" : starter->name,
                                            starter->description));
        });
    ImGui::EndChild();
}

void Editor::show_disk_news() {
    if (disk_news_.empty()) return;
    if (gui::button("Load it", "Undo brings your own version back.")) reload();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    gui::wrapped(disk_news_, gui::warning_color);
}

void Editor::show_workbench() {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    Workbench& bench = *bench_;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float usual =
        std::min(Timeline::height_for(bench.document().description().layers.size()), room.y * 0.36f) / em(1);
    const float timeline =
        std::clamp(timeline_ems_.value_or(usual), 4.0f, std::max(room.y / em(1) - 10, 4.0f));
    panel_ems_ = std::clamp(panel_ems_, 18.0f, std::max(room.x / em(1) - 24, 18.0f));

    ImGui::BeginChild("left", {std::floor(room.x - em(panel_ems_)), 0}, false, fixed);
    ImGui::BeginChild("view", {0, -std::floor(em(timeline + 0.5f))}, false, fixed);
    show_disk_news();
    viewport_.frame_aspect = export_.aspect();
    viewport_.show(bench, scene_);
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    if (const float moved = splitter("above the timeline", false); moved != 0)
        timeline_ems_ = timeline - moved;
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::BeginChild("timeline", {}, false, fixed);
    timeline_.show(bench);
    ImGui::EndChild();
    ImGui::EndChild();

    ImGui::SameLine(0, 0);
    panel_ems_ -= splitter("beside the panel", true);
    ImGui::SameLine(0, 0);
    const gui::Scope scope{opened_}; // What was unfolded in the last effect is not in this one.
    ImGui::BeginChild("panel");
    panel_.choose_layer(bench.layer);
    panel_.show(bench.document());
    bench.layer = panel_.layer();
    ImGui::EndChild();
}

void Editor::take_file_keys() {
    if (is_pressed('N')) shows_start_ = true;
    if (is_pressed('O')) pick_effect();
    if (is_pressed('Q') && !host_.download) quit();
    if (!bench_) return;
    if (is_pressed('S') && ImGui::GetIO().KeyShift) save_as();
    if (is_pressed('S') && !ImGui::GetIO().KeyShift) save();
    if (is_pressed('E') && !shows_start_) export_.is_open = true;
}

void Editor::take_keys() {
    if (dialogs_.is_open()) return;
    if (has_command_key()) take_file_keys();
    if (!bench_ || ImGui::GetIO().WantTextInput) return;
    if (shows_start_) {
        shows_start_ = !gui::is_pressed(ImGuiKey_Escape);
        return;
    }
    if (has_command_key())
        take_edit_keys();
    else
        take_view_keys();
}

void Editor::take_edit_keys() {
    if (ImGui::IsAnyItemActive()) return;
    wick::EffectDocument& document = bench_->document();
    if (is_pressed('D')) document.duplicate_layer(bench_->layer++);
    if (panel_has_keys_) return; // It undoes by itself.
    const bool has_z = gui::is_pressed(ImGuiKey_Z);
    if (has_z && !ImGui::GetIO().KeyShift) document.undo();
    if ((has_z && ImGui::GetIO().KeyShift) || gui::is_pressed(ImGuiKey_Y)) document.redo();
}

void Editor::take_view_keys() {
    Transport& transport = bench_->transport;
    if (gui::is_pressed(ImGuiKey_Space)) transport.play_or_pause();
    if (gui::is_pressed(ImGuiKey_LeftArrow)) transport.step(-1);
    if (gui::is_pressed(ImGuiKey_RightArrow)) transport.step(1);
    if (is_pressed('R') || gui::is_pressed(ImGuiKey_Home)) transport.go_to(0);
    if (is_pressed('F')) bench_->frame_effect();
    if (is_pressed('G')) bench_->scenery.has_grid = !bench_->scenery.has_grid;
    if (is_pressed('H')) viewport_.shows_guides = !viewport_.shows_guides;
}

void Editor::show() {
    widget_map.lines.clear();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    panel_has_keys_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows);
    take_keys();
    show_menus();
    if (shows_start_)
        show_start();
    else
        show_workbench();
    ImGui::End();
    if (!shows_start_) {
        const std::vector<Path> exported = export_.show(*bench_, scene_, dialogs_, usual_folder());
        if (!exported.empty() && host_.download) host_.download(exported);
    }
    dialogs_.show();
}

} // namespace editor
