#pragma once

#include "../picture/film.hpp"
#include "workbench.hpp"

namespace editor {

/// The settings of an export, and its progress. The view can still be moved while it is open.
class ExportWindow {
public:
    bool is_open = false;

    /// Returns the files of an export that has just been written.
    std::vector<Path> show(Workbench& bench, Scene& scene, Dialogs& dialogs, const Path& folder);

    /// Width over height, while it is open.
    [[nodiscard]] std::optional<float> aspect() const;

private:
    void show_settings();
    void start(Workbench& bench, Dialogs& dialogs, const Path& name);
    std::vector<Path> go_on(Workbench& bench, Scene& scene, Dialogs& dialogs);

    FilmSettings settings_;
    int format_ = 0;
    std::shared_ptr<Film> film_;
    Path name_;
};

} // namespace editor
