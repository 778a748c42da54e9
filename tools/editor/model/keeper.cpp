#include "keeper.hpp"

#include "metadata.hpp"

#include <random>

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace editor {
namespace {

constexpr const char* kept_file = "kept.json";

/// Null if another holds it. The system lets go when the holder ends, however it ends.
std::FILE* take_lock(const Path& folder) {
#ifdef _WIN32
    return _wfsopen((folder / "lock").c_str(), L"a", _SH_DENYRW);
#else
    std::FILE* const file = std::fopen((folder / "lock").c_str(), "a");
#ifndef __EMSCRIPTEN__ // The page makes sure that it is the only one.
    if (file != nullptr && flock(fileno(file), LOCK_EX | LOCK_NB) != 0) {
        std::fclose(file);
        return nullptr;
    }
#endif
    return file;
#endif
}

fs::file_time_type time_of(const Path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

} // namespace

Keeper::Keeper(Places places) : places_{std::move(places)} {
    std::error_code ignored;
    if (entries_of(places_.state / "runs").empty()) fs::remove_all(places_.imported(), ignored);
    std::random_device dice;
    folder_ = places_.state / "runs" / (std::to_string(dice()) + '-' + std::to_string(dice()));
    fs::create_directories(folder_, ignored);
    lock_ = take_lock(folder_);
}

Keeper::~Keeper() {
    if (lock_ != nullptr) std::fclose(lock_);
    if (!is_there(folder_ / kept_file)) discard({folder_, "", false});
}

std::string Keeper::keep(Session& session) {
    wick::EffectDescription copy = session.document.description();
    for (wick::LayerDescription& layer : copy.layers)
        layer.settings.texture = text_of(session.textures[layer.settings.texture].file);
    std::string text;
    if (const auto error = wick::format_description(copy, text)) return error->message;
    return write_bytes(folder_ / kept_file,
                       printed({{"name", session.name()},
                                {"path", text_of(session.path())},
                                {"source", text_of(session.source)},
                                {"modified", session.has_unsaved_work()},
                                {"behind", session.risk() == wick::SaveRisk::other_changes},
                                {"effect", text}}));
}

void Keeper::forget() {
    std::error_code ignored;
    fs::remove(folder_ / kept_file, ignored);
}

std::vector<Keeper::Leftover> Keeper::leftovers() const {
    std::vector<Leftover> found;
    for (const Path& folder : entries_of(places_.state / "runs")) {
        std::FILE* const lock = folder == folder_ ? nullptr : take_lock(folder);
        if (lock == nullptr) continue;
        std::fclose(lock);
        if (!is_there(folder / kept_file)) {
            discard({folder, "", false});
            continue;
        }
        const Json kept = object_in(read_text(folder / kept_file));
        found.push_back({folder, string_at(kept, "name"), kept.value("modified", Json{}) != false});
    }
    std::sort(found.begin(), found.end(), [](const Leftover& a, const Leftover& b) {
        return time_of(a.folder / kept_file) > time_of(b.folder / kept_file);
    });
    return found;
}

std::unique_ptr<Session> Keeper::recover(const Leftover& leftover, std::string& error) {
    const Path record = leftover.folder / kept_file;
    const Json kept = object_in(read_text(record));
    wick::EffectDescription work;
    if (const auto fault = wick::parse_description(string_at(kept, "effect"), work)) {
        error = text_of(record) + " is damaged: " + fault->message;
        return nullptr;
    }
    const Path path = path_from_utf8(string_at(kept, "path"));
    std::unique_ptr<Session> session = path.empty() ? nullptr : Session::open(places_, path, error);
    if (!session || session->path().empty()) {
        const std::string name = path.empty() ? leftover.name : text_of(path.stem());
        session =
            std::make_unique<Session>(places_, name, leftover.is_modified ? wick::EffectDescription{} : work);
    } else if (leftover.is_modified &&
               (time_of(path) > time_of(record) || kept.value("behind", Json{}) == true)) {
        session->fall_behind();
    }
    if (leftover.is_modified)
        session->document.edit("Recover", [&](wick::EffectDescription& effect) { effect = work; });
    session->source = path_from_utf8(string_at(kept, "source"));
    error.clear();
    if (keep(*session).empty()) discard(leftover);
    return session;
}

void Keeper::discard(const Leftover& leftover) {
    std::error_code ignored;
    fs::remove_all(leftover.folder, ignored);
}

std::vector<Path> Keeper::recent() const {
    std::vector<Path> files;
    for (const Json& name : object_in(read_text(places_.state / "recent.json")).value("files", Json::array()))
        if (name.is_string() && is_there(path_from_utf8(name.get<std::string>())))
            files.push_back(path_from_utf8(name.get<std::string>()));
    return files;
}

void Keeper::note_recent(const Path& file) const {
    constexpr std::size_t most_recent = 10;
    Json files = Json::array({text_of(absolute_of(file).lexically_normal())});
    for (const Path& older : recent())
        if (!are_same(older, file) && files.size() < most_recent) files.push_back(text_of(older));
    // A list that cannot be written is only shorter the next time.
    static_cast<void>(write_bytes(places_.state / "recent.json", printed({{"files", files}})));
}

} // namespace editor
