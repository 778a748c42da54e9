// The editor in a browser. page.js calls it for each frame, keeps the folder /wick between visits, and brings
// files in and out.

#include "../editor.hpp"
#include "common/widgets.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
namespace editor {
namespace {

const Path kept_folder = "/wick";
/// It lies deep enough for paths such as ../../textures/glow.png to stay in the folder that is kept.
const Path files_folder = kept_folder / "home/files";

/// Puts an image wherever the open effect expects one of its name. Returns whether it does anywhere.
bool deliver(Session& session, const Path& image) {
    bool is_expected = false;
    for (const wick::LayerDescription& layer : session.document.description().layers) {
        const Path wanted = session.textures[layer.settings.texture].file.lexically_normal();
        if (wanted.filename() != image.filename() || !lies_in(kept_folder / "home", wanted)) continue;
        std::error_code code;
        fs::create_directories(wanted.parent_path(), code);
        if (wanted != image) fs::copy_file(image, wanted, fs::copy_options::overwrite_existing, code);
        is_expected = is_expected || !code;
    }
    return is_expected;
}

class Page {
public:
    explicit Page(float scale) : widgets_{{is_there("/assets/font.ttf") ? "/assets/font.ttf" : "", scale}} {
        editor_.resume();
    }

    /// Returns what the page is to do, as JSON. page.d.ts has the keys.
    const std::string& frame(double seconds, glm::ivec2 pixels) {
        if (std::exchange(pixels_, pixels) != pixels)
            glfwSetWindowSize(glfwGetCurrentContext(), pixels.x, pixels.y);
        editor_.update(seconds);
        Session* const open = editor_.bench() != nullptr ? editor_.bench()->session.get() : nullptr;
        if (std::exchange(session_, open) != open) find_textures();
        glViewport(0, 0, pixels.x, pixels.y);
        widgets_.draw([&] { editor_.show(); });
        wishes_["title"] = editor_.title();
        if (widget_map.is_wanted && !example::Widgets::is_behind()) wishes_["widgets"] = widget_map.lines;
        return answer_ = printed(std::exchange(wishes_, Json::object()));
    }

    /// An effect moves to a new folder with all that came with it. Images alone join the open effect.
    void take(const Path& incoming) {
        std::vector<Path> files;
        std::error_code code;
        for (const auto& entry : fs::recursive_directory_iterator{incoming, code})
            if (entry.is_regular_file(code)) files.push_back(entry.path().lexically_relative(incoming));
        std::sort(files.begin(), files.end());
        const auto effect = std::find_if_not(files.begin(), files.end(), is_image);
        const bool has_effect = effect != files.end();
        const Path home =
            session_ != nullptr && !session_->path().empty() ? session_->path().parent_path() : files_folder;
        const auto is_taken = [](const std::string& name) {
            return is_there(files_folder / path_from_utf8(name));
        };
        const Path folder =
            has_effect
                ? files_folder / path_from_utf8(wick::detail::free_name(text_of(effect->stem()), is_taken))
                : home;

        std::vector<Path> dropped;
        for (const Path& file : files) {
            fs::create_directories((folder / file).parent_path(), code);
            fs::copy_file(incoming / file, folder / file, fs::copy_options::overwrite_existing, code);
            if (has_effect || session_ == nullptr || !deliver(*session_, folder / file))
                dropped.push_back(folder / file);
        }
        fs::remove_all(incoming, code);
        editor_.drop(dropped);
        wishes_["store"] = true;
    }

private:
    /// An upload has no folders, so its images all lie beside its effect.
    void find_textures() {
        for (const Path& file : entries_of(session_->path().parent_path()))
            if (is_image(file)) deliver(*session_, file);
        session_->textures.poll();
        wishes_["store"] = true;
    }

    Host host() {
        return {.places = {"/assets", kept_folder / "state"},
                .folder = files_folder,
                .upload = [this] { wishes_["upload"] = true; },
                .download =
                    [this](const std::vector<Path>& files) {
                        for (const Path& file : files)
                            wishes_["download"].push_back(text_of(file.lexically_normal()));
                    },
                .store = [this] { wishes_["store"] = true; }};
    }

    Json wishes_ = Json::object();
    std::string answer_;
    example::Widgets widgets_;
    Editor editor_{host()};
    Session* session_ = nullptr;
    glm::ivec2 pixels_{0};
};

std::unique_ptr<Page> the_page;

} // namespace
} // namespace editor

extern "C" {

void wick_start(double scale, bool lists_widgets) {
    std::filesystem::create_directories(editor::files_folder);
    glfwInit();
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwMakeContextCurrent(glfwCreateWindow(64, 64, "wick editor", nullptr, nullptr));
    editor::widget_map.is_wanted = lists_widgets;
    editor::the_page = std::make_unique<editor::Page>(static_cast<float>(scale));
}

const char* wick_frame(double seconds, int width, int height) {
    return editor::the_page->frame(seconds, {width, height}).c_str();
}

void wick_take_incoming() { editor::the_page->take("/incoming"); }
}
