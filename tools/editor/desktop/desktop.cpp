// wick-editor on the desktop: its command line and its window.

#include "desktop.hpp"

#include "../editor.hpp"
#include "common/fail.hpp"
#include "common/offscreen.hpp"
#include "common/options.hpp"
#include "common/widgets.hpp"
#include "common/window.hpp"

namespace editor {
namespace {

struct Arguments {
    example::Options options;
    std::string file;
    std::string film;
    std::string widgets;
    FilmSettings settings;
    float scale = 0;
    bool force = false;
};

Arguments read_arguments(int argc, char** argv) {
    Arguments a;
    a.options = example::parse_options(
        argc, argv, "wick-editor",
        "Edits an effect. It also opens cocos2d .plist, Starling .pex, libGDX .p and pixi emitter JSON.",
        {{"FILE", "The effect. Without one, the editor starts at its gallery", &a.file},
         {"--scale", "Size of the widgets, such as 1.5 (default: the desktop's)", &a.scale},
         {"--export",
          "Only write pictures of FILE: sheet.png, frame_###.png or loop.gif. --width and --height are then "
          "those of a frame (default 256)",
          &a.film},
         {"--fps", "Frames a second of an export (default 30)", &a.settings.per_second},
         {"--seconds", "Length of an export (default: the effect's, or 2 if it has no end)",
          &a.settings.seconds},
         {"--columns", "Of a sprite sheet (default: about square)", &a.settings.columns},
         {"--seamless", "Make an export loop without a seam", &a.settings.is_seamless},
         {"--premultiplied", "Export premultiplied alpha, which is exact over any background",
          &a.settings.is_premultiplied},
         {"--force", "Let an export replace files", &a.force},
         {"--widgets",
          "Keep a list of where each widget is in this file, for a script that drives the editor",
          &a.widgets}},
        "Help, in the menu bar, lists the keys.");
    return a;
}

Path from_environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? Path{value} : Path{};
}

Path state_folder() {
    for (const char* name : {"XDG_STATE_HOME", "LOCALAPPDATA"})
        if (!from_environment(name).empty()) return from_environment(name) / "wick";
    std::error_code ignored;
    const Path home = from_environment("HOME");
    return (home.empty() ? fs::temp_directory_path(ignored) : home / ".local/state") / "wick";
}

/// Beside an installed program, or else as the command line or the build has it.
Path assets_folder(const example::Options& options, const char* program) {
    std::error_code code;
    Path own = fs::canonical("/proc/self/exe", code);
    if (code) own = fs::canonical(program, code);
    const Path installed = own.parent_path() / WICK_INSTALLED_ASSETS;
    const bool is_given = options.assets != WICK_SOURCE_ASSETS;
    return absolute_of(!is_given && is_folder(installed) ? installed : path_from_utf8(options.assets))
        .lexically_normal();
}

std::string font_in(const Path& assets) {
    for (const Path& file : {assets / "font.ttf", Path{WICK_EDITOR_FONT}})
        if (is_there(file)) return text_of(file);
    return {};
}

int export_film(Arguments a, const Places& places) {
    if (a.file.empty()) example::fail("--export needs a FILE");
    if (a.settings.per_second < 1 || a.settings.per_second > 1000) example::fail("--fps must be 1 to 1000");
    const Path name = path_from_utf8(a.film);
    std::string error = why_no_film(name);
    const std::unique_ptr<Session> session =
        error.empty() ? Session::open(places, path_from_utf8(a.file), error) : nullptr;
    if (!session) example::fail(error);
    if (const auto& fault = session->document.error()) example::fail(a.file + ": " + fault->message);
    for (const wick::Warning& warning : session->import_warnings)
        std::fprintf(stderr, "warning: %s\n", warning.message.c_str());
    for (const wick::LayerDescription& layer : session->document.description().layers) {
        if (const std::string& fault = session->textures[layer.settings.texture].fault; !fault.empty())
            std::fprintf(stderr, "warning: %s\n", fault.c_str());
        for (const wick::ModuleDescription& module : layer.modules)
            if (!module.is_known())
                std::fprintf(stderr, "warning: it plays without the unknown module \"%s\"\n",
                             module.name().c_str());
    }

    if (a.options.width > 0) a.settings.size.x = a.options.width;
    if (a.options.height > 0) a.settings.size.y = a.options.height;
    const player::Preview preview = preview_of(session->document.description());
    const Take take{
        session->document.effect(), a.options.seed, {.shape = Route::Shape::eight, .reach = preview.sway}};
    Scene scene;
    Film film{take, Camera::of(take.effect, preview), {preview.background, preview.bloom}, a.settings};
    if (!film.refusal().empty()) example::fail(film.refusal());
    for (const Path& file : film.files_for(name))
        if (!a.force && is_there(file))
            example::fail(text_of(file) + ": it exists already; --force replaces it");
    while (!film.record(scene, session->textures)) {
    }
    if (error = film.write(absolute_of(name)); !error.empty()) example::fail(error);
    std::printf("wrote %s\n", film.summary(name).c_str());
    return EXIT_SUCCESS;
}

void run_in_window(Editor& editor, example::Window& window, const example::Widgets& widgets,
                   const Arguments& a) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point last = Clock::now();
    std::string title;
    for (int frame = 0; !editor.has_quit() && a.options.frames != frame; ++frame) {
        std::vector<Path> dropped;
        for (const std::string& file : window.poll().dropped_files) dropped.push_back(path_from_utf8(file));
        editor.drop(dropped);
        if (window.closed()) editor.quit();
        window.stay_open();
        const std::chrono::duration<double> elapsed = Clock::now() - std::exchange(last, Clock::now());
        editor.update(a.options.frames ? frame_seconds : elapsed.count());
        if (std::exchange(title, editor.title()) != editor.title()) window.set_title(title);
        if (!window.visible()) continue;
        glViewport(0, 0, window.framebuffer().x, window.framebuffer().y);
        widgets.draw([&] { editor.show(); });
        window.present();
        if (a.widgets.empty() || example::Widgets::is_behind()) continue;
        const std::string error =
            write_bytes(path_from_utf8(a.widgets), std::to_string(frame) + '\n' + widget_map.lines);
        if (!error.empty()) example::fail(error);
    }
}

int edit(const Arguments& a, const Places& places, example::Window* window, glm::ivec2 size) {
    const float usual_scale = window != nullptr ? window->scale() : 1;
    const example::Widgets widgets{
        {font_in(places.assets), std::clamp(a.scale > 0 ? a.scale : usual_scale, 0.5f, 4.0f)}};
    widget_map.is_wanted = !a.widgets.empty();
    Editor editor{{places, absolute_of("."), a.options.seed, window != nullptr && !a.options.frames}};
    if (const Path home = from_environment("HOME"); !home.empty())
        editor.dialogs().places.emplace_back("Home", home);
    if (const std::string error = a.file.empty() ? "" : editor.open(path_from_utf8(a.file)); !error.empty())
        example::fail(error);
    editor.offer_recovery();

    if (window != nullptr) run_in_window(editor, *window, widgets, a);
    for (int frame = 0; window == nullptr && frame < a.options.frames.value_or(60); ++frame)
        editor.update(frame_seconds);
    const std::string picture = window != nullptr ? a.options.screenshot : a.options.offscreen_picture();
    if (!picture.empty()) {
        if (editor.bench() != nullptr) editor.bench()->finish_survey();
        example::save_png(example::capture(window != nullptr ? window->framebuffer() : size,
                                           [&] { widgets.draw([&] { editor.show(); }); }),
                          picture);
        std::printf("Saved the picture to %s\n", picture.c_str());
    }
    std::printf("live=%zu\n",
                editor.bench() != nullptr ? editor.bench()->transport.playing().world().size() : 0);
    return EXIT_SUCCESS;
}

} // namespace

int run_on_desktop(int argc, char** argv) {
    const Arguments a = read_arguments(argc, argv);
    const Places places{assets_folder(a.options, argv[0]), state_folder()};
    const glm::ivec2 size{a.options.width > 0 ? a.options.width : 1280,
                          a.options.height > 0 ? a.options.height : 720};
    std::string why_not;
    const std::unique_ptr<example::Window> window = example::Window::open(
        "wick editor", a.film.empty() ? size : glm::ivec2{64}, why_not, /*is_shown=*/a.film.empty());
    std::optional<example::OffscreenContext> offscreen;
    if (!window) offscreen.emplace();
    if (!a.film.empty()) return export_film(a, places);
    if (!window) std::printf("No display (%s); drawing off screen.\n", why_not.c_str());
    return edit(a, places, window.get(), size);
}

} // namespace editor
