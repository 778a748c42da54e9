#include "export_window.hpp"

namespace editor {
namespace {

constexpr std::array<std::string_view, 3> film_formats{"sprite sheet", "PNG frames", "GIF"};
constexpr std::array<const char*, 3> film_endings{"_sheet.png", "_###.png", ".gif"};
constexpr int gif_format = 2;

} // namespace

std::optional<float> ExportWindow::aspect() const {
    if (!is_open) return std::nullopt;
    return static_cast<float>(settings_.size.x) / static_cast<float>(settings_.size.y);
}

void ExportWindow::show_settings() {
    const auto row = [](const char* label) {
        ImGui::AlignTextToFramePadding();
        gui::text(label);
        ImGui::SameLine(em(5));
    };
    row("as");
    gui::choose("##format", format_, film_formats, gui::share_of_line(1));
    row("frame");
    const float half = gui::share_of_line(2);
    drag_whole("##width", settings_.size.x, 8, 4096, "%d wide", half);
    gui::beside();
    drag_whole("##height", settings_.size.y, 8, 4096, "%d high", half);
    row("time");
    drag_seconds("##seconds", settings_.seconds, half);
    gui::tooltip("At 0, it is all of an effect that ends, or two seconds of any other.");
    gui::beside();
    settings_.per_second = std::min(settings_.per_second, format_ == gif_format ? 50 : 120);
    drag_whole("##rate", settings_.per_second, 1, 120, "%d fps", half);
    if (format_ == 0) {
        row("columns");
        drag_whole("##columns", settings_.columns, 0, 256,
                   settings_.columns > 0 || was_active("##columns") ? "%d" : "square", gui::share_of_line(1));
    }
    checkbox("Loop without a seam", settings_.is_seamless,
             "An effect that goes on fades into its own start. The tail of one that ends runs on behind its "
             "next play.");
    if (format_ == gif_format)
        gui::hint("A GIF has the background's colour.");
    else
        checkbox("Premultiplied alpha", settings_.is_premultiplied,
                 "Exact over any background, if the game blends it so. Straight alpha cannot add light, and "
                 "so tints what is behind a glow.");
}

void ExportWindow::start(Workbench& bench, Dialogs& dialogs, const Path& name) {
    Camera camera = bench.camera;
    camera.span = {0, camera.units_per_pixel(bench.pixels) * static_cast<float>(bench.pixels.y)};
    camera.zoom.reset();
    const auto film = std::make_shared<Film>(bench.transport.take(), camera, bench.scenery, settings_);
    const std::vector<Path> files = film->files_for(name);
    const auto in_the_way = std::find_if(files.begin(), files.end(), is_there);
    const auto begin = [this, film, name] {
        film_ = film;
        name_ = name;
    };
    if (!film->refusal().empty())
        dialogs.ask({"That cannot be exported", film->refusal() + '.'});
    else if (in_the_way != files.end())
        dialogs.ask(
            {"Replace it?", text_of(*in_the_way) + " exists already.", {{"Replace", begin}, {"Cancel"}}});
    else
        begin();
}

std::vector<Path> ExportWindow::go_on(Workbench& bench, Scene& scene, Dialogs& dialogs) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{50};
    bool is_complete = false;
    while (!is_complete && std::chrono::steady_clock::now() < end)
        is_complete = film_->record(scene, bench.session->textures);
    ImGui::ProgressBar(film_->progress(), {-em(5), 0});
    gui::beside();
    if (gui::button("Stop", {}, true, {-1, 0})) film_.reset();
    if (!film_ || !is_complete) return {};

    const std::shared_ptr<Film> film = std::exchange(film_, nullptr);
    if (const std::string error = film->write(name_); !error.empty()) {
        dialogs.ask({"The export was not written", error});
        return {};
    }
    const std::vector<Path> files = film->files_for(name_);
    bench.status = "Exported " + film->summary(name_) + '.';
    is_open = false;
    return files;
}

std::vector<Path> ExportWindow::show(Workbench& bench, Scene& scene, Dialogs& dialogs, const Path& folder) {
    if (!is_open) film_.reset();
    if (!is_open) return {};
    std::vector<Path> written;
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - em(4), em(6)}, ImGuiCond_Appearing, {1, 0});
    ImGui::SetNextWindowSize({em(19), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin("Export", &is_open, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
    ImGui::PopStyleVar();
    ImGui::BeginDisabled(film_ != nullptr);
    show_settings();
    ImGui::EndDisabled();
    gui::hint("It shows what the viewport does, between the dark bars.");
    if (film_) {
        written = go_on(bench, scene, dialogs);
    } else if (gui::button("Export to a file", {}, true, {-1, 0})) {
        const std::string ending = film_endings[static_cast<std::size_t>(format_)];
        dialogs.pick({"Export",
                      "Export",
                      folder / path_from_utf8(text_of(path_from_utf8(bench.session->name()).stem()) + ending),
                      {format_ == gif_format ? ".gif" : ".png"},
                      [this, &bench, &dialogs](const Path& name) { start(bench, dialogs, name); },
                      true});
    }
    ImGui::End();
    return written;
}

} // namespace editor
