// What the editor does with files. Nothing that the user has made is lost without a question.

#include "editor.hpp"

#include <wick/gpu/gpu.hpp>

namespace editor {

Editor::Editor(Host host)
    : host_{std::move(host)},
      gallery_{host_.places.assets},
      texture_pane_{stock_textures(gallery_.starters)} {
    if (host_.has_window) recent_ = keeper_.emplace(host_.places).recent();
    dialogs_.upload = host_.upload;
    dialogs_.places = {{host_.upload ? "Effects" : "Start", host_.folder}};
    panel_.show_texture = [this](std::size_t layer) { texture_pane_.show(*bench_, layer); };
    panel_.why_not_on_gpu = [gpu = wick::Gpu{}](const wick::Effect& effect, std::size_t layer) {
        return gpu.why_not(effect, layer);
    };
    texture_pane_.pick_image = [this](const Path& start, const auto& then) { pick_image(start, then); };
    viewport_.pick_backdrop = [this] { pick_image({}, [this](const Path& image) { set_backdrop(image); }); };
}

std::string Editor::title() const {
    if (!bench_) return "wick editor";
    return bench_->session->name() + (bench_->document().is_modified() ? "*" : "") + " - wick editor";
}

void Editor::adopt(std::unique_ptr<Session> session) {
    bench_ = std::make_unique<Workbench>(std::move(session), host_.seed);
    shows_start_ = export_.is_open = false;
    ++opened_;
    viewport_.forget();
    disk_news_.clear();
    kept_revision_.reset();
}

std::string Editor::open(const Path& file) {
    std::string error;
    std::unique_ptr<Session> session = Session::open(host_.places, file, error);
    if (!session) return error;
    std::string differences;
    for (const wick::Warning& warning : session->import_warnings)
        differences.append("\n\n").append(warning.message);
    if (!differences.empty() && host_.has_window)
        dialogs_.ask({"Imported, with differences",
                      "Saving makes a file of wick's own, and leaves this one as it is." + differences});
    adopt(std::move(session));
    if (keeper_) {
        keeper_->note_recent(file);
        recent_ = keeper_->recent();
    }
    return {};
}

void Editor::open_or_say(const Path& file) {
    unless_work_is_lost([this, file] {
        if (const std::string error = open(file); !error.empty())
            dialogs_.ask({"It cannot be opened", error});
    });
}

void Editor::unless_work_is_lost(const Action& action) {
    if (!bench_ || !bench_->session->has_unsaved_work()) {
        later_.push_back(action);
        return;
    }
    const Action go_on = [this, action] { later_.push_back(action); };
    dialogs_.ask({"Save your changes?",
                  bench_->session->name() + " has changes that are not saved.",
                  {{"Save##changes", [this, go_on] { save(go_on); }}, {"Discard", go_on}, {"Cancel"}}});
}

void Editor::quit() {
    if (dialogs_.is_open() && bench_ && bench_->session->has_unsaved_work()) return;
    unless_work_is_lost([this] {
        if (keeper_) keeper_->forget();
        has_quit_ = true;
    });
}

void Editor::offer_recovery() {
    if (!keeper_) return;
    for (const Keeper::Leftover& leftover : keeper_->leftovers()) {
        if (!leftover.is_modified) {
            Keeper::discard(leftover);
            continue;
        }
        const Action recover = [this, leftover] {
            std::string error;
            if (std::unique_ptr<Session> session = keeper_ ? keeper_->recover(leftover, error) : nullptr)
                adopt(std::move(session));
            else
                dialogs_.ask({"It cannot be recovered", error});
        };
        dialogs_.ask({"Recover unsaved work?",
                      "The editor ended while " + leftover.name + " had changes that were not saved.",
                      {{"Recover", [this, recover] { unless_work_is_lost(recover); }},
                       {"Discard", [leftover] { Keeper::discard(leftover); }},
                       {"Not now"}}});
    }
}

void Editor::resume() {
    if (!keeper_) return;
    const std::vector<Keeper::Leftover> leftovers = keeper_->leftovers();
    std::string error;
    if (std::unique_ptr<Session> session =
            leftovers.empty() ? nullptr : keeper_->recover(leftovers[0], error))
        adopt(std::move(session));
    offer_recovery();
}

Path Editor::usual_folder() const {
    if (bench_ && !bench_->session->path().empty()) return bench_->session->path().parent_path();
    return recent_.empty() ? host_.folder : recent_[0].parent_path();
}

void Editor::pick_effect() {
    dialogs_.pick({"Open an effect",
                   "Open",
                   usual_folder(),
                   {".json", ".plist", ".pex", ".p", ".xml"},
                   [this](const Path& file) { open_or_say(file); }});
}

void Editor::pick_image(const Path& start, const std::function<void(const Path&)>& then) {
    const Path usual = image_folder_.empty() ? usual_folder() : image_folder_;
    dialogs_.pick({"Choose an image",
                   "Choose",
                   start.empty() ? usual : start,
                   {".png", ".jpg", ".jpeg"},
                   [this, then](const Path& image) {
                       image_folder_ = image.parent_path();
                       then(image);
                   }});
}

void Editor::set_backdrop(const Path& image) {
    Textures once;
    const Textures::Entry& entry = once[text_of(image)];
    if (!entry.fault.empty()) {
        dialogs_.ask({"It cannot be shown", entry.fault + '.'});
        return;
    }
    bench_->scenery.backdrop = entry.image;
    bench_->scenery.has_grid = false;
    bench_->camera.zoom = 1;
}

void Editor::drop_image(const Path& image) {
    Session& session = *bench_->session;
    session.textures.poll();
    for (const wick::LayerDescription& layer : session.document.description().layers) {
        const std::string texture = layer.settings.texture;
        const Textures::Entry& entry = session.textures[texture];
        if (are_same(entry.file, image)) return;
        if (entry.fault.empty() || entry.file.filename() != image.filename()) continue;
        session.relink(texture, image);
        return;
    }
    if (bench_->layer >= session.document.description().layers.size()) return;
    const std::string layer = gui::label_of(session.document.description(), bench_->layer);
    dialogs_.ask({"What is it for?",
                  text_of(image.filename()) + " can be the texture of " + layer +
                      ", or a screenshot behind the effect.",
                  {{"Texture", [this, image] { bench_->session->set_texture(bench_->layer, image); }},
                   {"Screenshot##drop", [this, image] { set_backdrop(image); }},
                   {"Cancel"}}});
}

void Editor::drop(const std::vector<Path>& files) {
    if (files.empty()) return;
    if (dialogs_.is_open()) {
        dialogs_.refresh();
        return;
    }
    const auto effect = std::find_if_not(files.begin(), files.end(), is_image);
    if (effect != files.end()) {
        open_or_say(*effect);
    } else if (bench_ && !shows_start_) {
        for (const Path& image : files) drop_image(image);
    } else {
        dialogs_.ask({"That is an image",
                      "Open an effect first. A dropped image then becomes the texture of a layer."});
    }
}

void Editor::write(const Path& file, const Action& then) {
    if (const std::string error = bench_->session->save(file); !error.empty()) {
        dialogs_.ask({"It was not saved", error});
        return;
    }
    bench_->status = "Saved " + text_of(host_.upload ? file.filename() : file.lexically_normal()) +
                     (host_.upload ? " in this browser." : "");
    disk_news_.clear();
    kept_revision_.reset();
    if (keeper_) {
        keeper_->note_recent(file);
        recent_ = keeper_->recent();
    }
    then();
}

void Editor::save(const Action& then) {
    const Path file = bench_->session->path();
    const Action go = [this, file, then] { write(file, then); };
    const Action elsewhere = [this, then] { save_as(then); };
    if (file.empty()) {
        elsewhere();
        return;
    }
    switch (bench_->session->risk()) {
    case wick::SaveRisk::none: go(); break;
    case wick::SaveRisk::comments:
        dialogs_.ask({"Drop the comments?",
                      text_of(file.filename()) + " has comments, and the editor cannot keep them.",
                      {{"Save as another file", elsewhere}, {"Save without them", go}, {"Cancel"}}});
        break;
    case wick::SaveRisk::other_changes:
        dialogs_.ask(
            {"Save over other changes?",
             "Something else has written " + text_of(file.filename()) + ". Saving drops what it wrote.",
             {{"Save as another file", elsewhere}, {"Save anyway", go}, {"Cancel"}}});
        break;
    }
}

void Editor::save_as(const Action& then) {
    const auto chosen = [this, then](const Path& file) {
        const Action go = [this, file, then] { write(file, then); };
        if (are_same(file, bench_->session->path()))
            save(then);
        else if (is_there(file) && !are_same(file, bench_->session->source))
            dialogs_.ask({"Replace it?", text_of(file) + " exists already.", {{"Replace", go}, {"Cancel"}}});
        else
            go();
    };
    dialogs_.pick({"Save the effect",
                   "Save",
                   bench_->session->suggested_path(usual_folder()),
                   {".json"},
                   chosen,
                   true});
}

void Editor::download() {
    const Action send = [this] {
        Session& session = *bench_->session;
        std::vector<Path> files{session.path()};
        for (const wick::LayerDescription& layer : session.document.description().layers) {
            const Path file = session.textures[layer.settings.texture].file.lexically_normal();
            if (is_there(file) && std::find(files.begin(), files.end(), file) == files.end())
                files.push_back(file);
        }
        host_.download(files);
    };
    if (bench_->session->has_unsaved_work() || bench_->session->path().empty())
        save(send);
    else
        send();
}

void Editor::reload() {
    disk_news_ = bench_->session->reload();
    if (disk_news_.empty()) bench_->status = "Loaded the changes on disk. Undo takes them back.";
}

void Editor::watch_disk() {
    Session& session = *bench_->session;
    if (session.textures.poll()) bench_->status = "A texture changed on disk.";
    if (session.risk() != wick::SaveRisk::other_changes)
        disk_news_.clear();
    else if (!session.document.is_modified())
        reload();
    else if (disk_news_.empty())
        disk_news_ = "Something else has written " + session.name() + '.';
}

void Editor::keep_work() {
    constexpr double longest_drag = 2;
    const bool may_wait = ImGui::IsAnyItemActive() && since_keeping_ < longest_drag;
    if (!keeper_ || kept_revision_ == bench_->document().revision() || may_wait) return;
    kept_revision_ = bench_->document().revision();
    since_keeping_ = 0;
    if (const std::string error = keeper_->keep(*bench_->session); !error.empty())
        bench_->status = "No copy is kept for a crash: " + error;
    if (host_.store) host_.store();
}

void Editor::update(double seconds) {
    constexpr double seconds_between_looks = 0.4;
    for (const Action& action : std::exchange(later_, {})) action();
    if (!bench_ || has_quit_) return;
    since_keeping_ += seconds;
    since_look_ += seconds;
    if (since_look_ > seconds_between_looks && !ImGui::IsAnyItemActive() && !dialogs_.is_open()) {
        since_look_ = 0;
        watch_disk();
    }
    keep_work();
    if (!shows_start_) bench_->update(seconds, ImGui::IsAnyItemActive());
}

} // namespace editor
