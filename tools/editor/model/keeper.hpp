#pragma once

#include "session.hpp"

#include <cstdio>

namespace editor {

/// What outlasts a run of the editor: the list of recent files, and a copy of the open effect in case the
/// editor is killed. Several editors may run at once; each has a folder of its own, and a lock on it.
class Keeper {
public:
    /// What an editor left behind that did not end by itself.
    struct Leftover {
        Path folder;
        std::string name;
        bool is_modified;
    };

    explicit Keeper(Places places);
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    /// It leaves the copy, so that a program that ends in any other way than by `forget` loses nothing.
    ~Keeper();

    /// Returns an error, or nothing.
    [[nodiscard]] std::string keep(Session& session);
    void forget();

    /// The newest first.
    [[nodiscard]] std::vector<Leftover> leftovers() const;
    /// The work is a step after the file as it is now. Returns null, with the cause in `error`.
    std::unique_ptr<Session> recover(const Leftover& leftover, std::string& error);
    static void discard(const Leftover& leftover);

    /// The newest first. Files that have gone are left out.
    [[nodiscard]] std::vector<Path> recent() const;
    void note_recent(const Path& file) const;

private:
    Places places_;
    Path folder_;
    std::FILE* lock_ = nullptr;
};

} // namespace editor
