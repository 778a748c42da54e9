#pragma once

// Runs the panel with no window, and works its widgets with a mouse and keys, as a person would.

#include "documents.hpp"

#include <imgui.h>

namespace editing_test {

struct Widget {
    std::string field; ///< The path of the field, module or layer that it belongs to, if any.
    std::string name;
    ImVec2 low, high;
};

inline std::vector<Widget> widgets;
inline std::string present_field;

inline void note_widget(std::string_view name) {
    if (ImGui::IsItemVisible())
        widgets.push_back(
            {present_field, std::string{name}, ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

} // namespace editing_test

#define WICK_NOTE_WIDGET(name) editing_test::note_widget(name)
#define WICK_NOTE_FIELD(path) editing_test::present_field = (path)
#include <wick/imgui.hpp>

namespace editing_test {

class Driver {
public:
    explicit Driver(EffectDocument edited = document_of()) : document{std::move(edited)} {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {900, 1400};
        unsigned char* pixels = nullptr;
        int size = 0;
        io.Fonts->GetTexDataAsAlpha8(&pixels, &size, &size);
#if IMGUI_VERSION_NUM < 18700
        for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
#else
        io.ConfigInputTrickleEventQueue = false;
#endif
        frames(3);
    }
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() { ImGui::DestroyContext(); }

    EffectDocument document;
    wick::EffectPanel panel;
    std::optional<wick::DocumentFile> file;

    void frames(int count, float seconds = 1.0f / 60) {
        for (; count > 0; --count) {
            widgets.clear();
            ImGui::GetIO().DeltaTime = seconds;
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({420, 1400});
            ImGui::Begin("Effect", nullptr, ImGuiWindowFlags_NoTitleBar);
            panel.show(document, file ? &*file : nullptr);
            ImGui::End();
            ImGui::Render();
        }
    }

    /// A point within the last widget of that name whose field ends so. It fails the test if none is in view.
    [[nodiscard]] static ImVec2 at(std::string_view name, std::string_view field = {},
                                   ImVec2 share = {0.5f, 0.5f}) {
        const auto found = std::find_if(widgets.rbegin(), widgets.rend(), [&](const Widget& one) {
            return one.name == name && one.field.ends_with(field);
        });
        INFO(name << " of " << field);
        REQUIRE(found != widgets.rend());
        return {std::lerp(found->low.x, found->high.x, share.x),
                std::lerp(found->low.y, found->high.y, share.y)};
    }

    void click(ImVec2 place, int button = 0, int times = 1) {
        move_to(place);
        frames(1, 1); // So that it is no double click with the last.
        for (int i = 0; i < 2 * times; ++i) hold(button, i % 2 == 0);
        frames(2);
    }

    void click(std::string_view name, std::string_view field = {}) { click(at(name, field)); }

    void drag(ImVec2 from, ImVec2 to) {
        move_to(from);
        frames(1, 1);
        hold(0, true);
        for (const float share : {0.3f, 0.6f, 1.0f, 1.0f})
            move_to({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
        hold(0, false);
        frames(1);
    }

    void press(ImGuiKey key, bool with_control = false) {
        for (const bool is_down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
            ImGui::GetIO().KeysDown[key] = is_down;
            ImGui::GetIO().KeyCtrl = is_down && with_control;
#else
            ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, is_down && with_control);
            ImGui::GetIO().AddKeyEvent(key, is_down);
#endif
            frames(1);
        }
        frames(1);
    }

    void write(const char* words) {
        ImGui::GetIO().AddInputCharactersUTF8(words);
        frames(2);
    }

    /// Replaces the text of a line or a number.
    void enter(std::string_view name, std::string_view field, const char* words) {
        click(at(name, field), 0, 2);
        press(ImGuiKey_A, true);
        write(words);
        press(ImGuiKey_Enter);
    }

    [[nodiscard]] wick::FieldValue get(std::string_view path) const {
        return document.description().get(path);
    }

private:
    void move_to(ImVec2 place) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MousePos = place;
#else
        ImGui::GetIO().AddMousePosEvent(place.x, place.y);
#endif
        frames(1);
    }

    void hold(int button, bool is_down) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().MouseDown[button] = is_down;
#else
        ImGui::GetIO().AddMouseButtonEvent(button, is_down);
#endif
        frames(1);
    }
};

} // namespace editing_test
