#include "dialogs.hpp"

namespace editor {
namespace {

bool begin_dialog(const std::string& title, ImVec2 size) {
    const std::string name = title + "###dialog";
    if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{em(1), em(0.8f)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const bool is_open =
        ImGui::BeginPopupModal(name.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    return is_open;
}

/// A key that is still down from the last dialog does not answer this one.
bool is_struck(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false);
#endif
}

} // namespace

void Dialogs::show() {
    if (!questions_.empty())
        show_question();
    else if (request_)
        show_picker();
}

void Dialogs::show_question() {
    const Question& question = questions_.front();
    if (!begin_dialog(question.title, {em(34), 0})) return;
    const float height = ImGui::CalcTextSize(question.text.c_str(), nullptr, false, em(31)).y;
    ImGui::BeginChild("text", {0, std::min(height + em(0.6f), ImGui::GetIO().DisplaySize.y * 0.6f)});
    gui::wrapped(question.text, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::EndChild();
    widget_map.note("question: " + question.title);
    std::function<void()> act;
    for (const Answer& answer : question.answers) {
        const float width =
            std::max(ImGui::CalcTextSize(answer.label.c_str(), nullptr, true).x + em(1.5f), em(6));
        if (gui::button(answer.label.c_str(), {}, true, {width, 0})) act = answer.act;
        ImGui::SameLine();
    }
    if (is_struck(ImGuiKey_Enter)) act = question.answers.front().act;
    if (is_struck(ImGuiKey_Escape)) act = question.answers.back().act;
    if (act) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!act) return;
    questions_.pop_front();
    act();
}

void Dialogs::pick(FileRequest request) {
    const bool names_file = !is_folder(request.start);
    request_ = std::make_unique<FileRequest>(std::move(request));
    enter(names_file ? request_->start.parent_path() : request_->start);
    typed_ = names_file ? text_of(request_->start.filename()) : "";
}

void Dialogs::enter(const Path& folder) {
    if (!request_) return;
    std::error_code code;
    folder_ = fs::weakly_canonical(absolute_of(folder), code);
    while (folder_.has_relative_path() && !is_folder(folder_)) folder_ = folder_.parent_path();
    folders_.clear();
    files_.clear();
    const std::vector<std::string>& wanted = request_->extensions;
    for (const Path& entry : entries_of(folder_)) {
        if (text_of(entry.filename()).starts_with('.')) continue;
        if (is_folder(entry))
            folders_.push_back(entry);
        else if (std::find(wanted.begin(), wanted.end(), extension_of(entry)) != wanted.end())
            files_.push_back(entry);
    }
    complaint_.clear();
    wants_keys_ = true;
}

/// Returns whether a file was clicked twice.
bool Dialogs::show_entries() {
    bool is_chosen = false;
    std::optional<Path> next;
    const auto row = [](const std::string& name, bool is_marked) {
        const ImVec2 corner = ImGui::GetCursorPos();
        const gui::Scope scope{name};
        const bool is_clicked = ImGui::Selectable(
            "", is_marked, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
        WICK_NOTE_WIDGET(name);
        ImGui::SetCursorPos(corner);
        gui::text(name);
        return is_clicked;
    };
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    begin_bordered("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(150, 190, 255, 255));
    for (const Path& folder : folders_)
        if (row(text_of(folder.filename()) + '/', false) && !ImGui::IsMouseDoubleClicked(0)) next = folder;
    ImGui::PopStyleColor();
    for (const Path& file : files_) {
        if (!row(text_of(file.filename()), text_of(file.filename()) == typed_)) continue;
        typed_ = text_of(file.filename());
        is_chosen = ImGui::IsMouseDoubleClicked(0);
    }
    if (folders_.empty() && files_.empty()) gui::hint("There are no such files here.");
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (next) enter(*next);
    return is_chosen;
}

std::optional<Path> Dialogs::accept() {
    if (!request_) return std::nullopt;
    Path chosen = folder_ / path_from_utf8(typed_);
    wants_keys_ = true;
    if (is_folder(chosen)) {
        enter(chosen);
        typed_.clear();
        return std::nullopt;
    }
    const std::vector<std::string>& wanted = request_->extensions;
    if (request_->may_be_new && std::find(wanted.begin(), wanted.end(), extension_of(chosen)) == wanted.end())
        chosen += wanted.front();
    if (is_there(request_->may_be_new ? chosen.parent_path() : chosen)) return chosen;
    complaint_ = request_->may_be_new ? "There is no such folder." : "There is no such file.";
    return std::nullopt;
}

void Dialogs::show_picker() {
    if (!request_ ||
        !begin_dialog(request_->title, {em(42), std::min(em(32), ImGui::GetIO().DisplaySize.y * 0.9f)}))
        return;
    if (gui::button("Up", "To the folder that holds this one.", folder_.has_relative_path()))
        enter(folder_.parent_path());
    for (const auto& [name, folder] : places) {
        gui::beside();
        if (gui::button(name.c_str(), text_of(folder))) enter(folder);
    }
    if (upload && !request_->may_be_new) {
        gui::beside();
        if (gui::button("Upload", "Brings files in from this computer.")) upload();
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    gui::hint(text_of(folder_));
    bool accepts = show_entries();

    if (std::exchange(wants_keys_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    accepts |= gui::type("##file_name", typed_, "a name, or a whole path",
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    accepts |= gui::button((request_->verb + "##file").c_str(), {}, !typed_.empty(), {em(6), 0});
    ImGui::SameLine();
    const bool cancels = gui::button("Cancel", {}, true, {em(6), 0}) || is_struck(ImGuiKey_Escape);
    ImGui::SameLine();
    gui::wrapped(complaint_, gui::error_color);

    const std::optional<Path> chosen = accepts ? accept() : std::nullopt;
    if (chosen || cancels) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!request_ || !(chosen || cancels)) return;
    const std::function<void(const Path&)> then = std::move(request_->then);
    request_.reset();
    if (chosen) then(*chosen);
}

} // namespace editor
