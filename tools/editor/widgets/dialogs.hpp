#pragma once

#include "../model/files.hpp"
#include "gui.hpp"

#include <deque>

namespace editor {

struct Answer {
    std::string label;
    std::function<void()> act = [] {};
};

/// Enter gives the first answer, and Esc the last.
struct Question {
    std::string title;
    std::string text;
    std::vector<Answer> answers{{"OK"}};
};

struct FileRequest {
    std::string title;
    std::string verb; ///< On its button.
    Path start;       ///< A folder, or the file that is suggested.
    std::vector<std::string> extensions;
    std::function<void(const Path&)> then;
    bool may_be_new = false; ///< A name with none of the extensions gets the first.
};

/// Windows that must be answered, one at a time.
class Dialogs {
public:
    void ask(Question question) { questions_.push_back(std::move(question)); }
    void pick(FileRequest request);
    void show();

    [[nodiscard]] bool is_open() const { return !questions_.empty() || request_; }
    /// Lists the folder again.
    void refresh() { enter(folder_); }

    std::vector<std::pair<std::string, Path>> places; ///< Folders that the picker has buttons for.
    std::function<void()> upload;                     ///< If there is one, the picker has a button for it.

private:
    void show_question();
    void show_picker();
    [[nodiscard]] bool show_entries();
    void enter(const Path& folder);
    [[nodiscard]] std::optional<Path> accept();

    std::deque<Question> questions_;
    std::unique_ptr<FileRequest> request_;
    Path folder_;
    std::vector<Path> folders_;
    std::vector<Path> files_;
    std::string typed_;
    std::string complaint_;
    bool wants_keys_ = false;
};

} // namespace editor
