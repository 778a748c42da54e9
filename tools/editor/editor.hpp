#pragma once

#include "model/keeper.hpp"
#include "widgets/export_window.hpp"
#include "widgets/gallery.hpp"
#include "widgets/texture_pane.hpp"
#include "widgets/timeline.hpp"
#include "widgets/viewport.hpp"

namespace editor {

/// What differs between the desktop and a browser.
struct Host {
    Places places;
    Path folder; ///< Where the user's files are first looked for.
    std::uint32_t seed = 1;
    bool has_window = true; ///< Without one, it draws a single picture, and keeps nothing.

    // Only a browser has these.
    std::function<void()> upload{};
    std::function<void(const std::vector<Path>&)> download{};
    std::function<void()> store{}; ///< Files have changed.
};

/// The whole application but its window. Needs a current OpenGL context and a Dear ImGui one.
class Editor {
public:
    explicit Editor(Host host);

    /// Opens or imports a file, without asking about the open one. Returns an error, or nothing.
    std::string open(const Path& file);
    /// Offers the work of editors that were killed.
    void offer_recovery();
    /// Goes on where the last editor was, without asking.
    void resume();

    /// Effects are opened, and an image becomes the chosen layer's texture, or relinks missing ones.
    void drop(const std::vector<Path>& files);
    /// Asks about unsaved work first.
    void quit();

    /// Lets real time pass.
    void update(double seconds);
    /// Call it within a Dear ImGui frame.
    void show();

    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] std::string title() const;
    /// Null while no effect is open.
    [[nodiscard]] Workbench* bench() const { return bench_.get(); }
    [[nodiscard]] Dialogs& dialogs() { return dialogs_; }

private:
    using Action = std::function<void()>;

    // editor.cpp: files.
    void adopt(std::unique_ptr<Session> session);
    void unless_work_is_lost(const Action& action);
    void open_or_say(const Path& file);
    void pick_effect();
    void pick_image(const Path& start, const std::function<void(const Path&)>& then);
    void set_backdrop(const Path& image);
    void drop_image(const Path& image);
    void save(const Action& then = [] {});
    void save_as(const Action& then = [] {});
    void write(const Path& file, const Action& then);
    void reload();
    void download();
    void watch_disk();
    void keep_work();
    [[nodiscard]] Path usual_folder() const;

    // layout.cpp: what is on the screen.
    void show_menus();
    void show_file_menu();
    void show_add_menu();
    void show_view_menu();
    void show_start();
    void show_disk_news();
    void show_workbench();
    void take_file_keys();
    void take_edit_keys();
    void take_view_keys();
    void take_keys();

    Host host_;
    std::optional<Keeper> keeper_;
    Scene scene_;
    Gallery gallery_;
    Dialogs dialogs_;
    Viewport viewport_;
    Timeline timeline_;
    TexturePane texture_pane_;
    ExportWindow export_;
    wick::EffectPanel panel_;
    std::unique_ptr<Workbench> bench_;
    /// What widgets have asked for. It is done between frames, since it may end what they are drawn from.
    std::vector<Action> later_;

    std::vector<Path> recent_;
    Path image_folder_;
    std::string disk_news_;
    std::size_t opened_ = 0; ///< How many effects have been.
    bool shows_start_ = true;
    bool panel_has_keys_ = false;
    bool has_quit_ = false;
    float panel_ems_ = 26;
    std::optional<float> timeline_ems_;
    double since_look_ = 0;
    double since_keeping_ = 0;
    std::optional<std::uint64_t> kept_revision_;
};

} // namespace editor
