#include "widgets.hpp"

#include <glad/gl.h>

#include "widget_input.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>

namespace example {
namespace {

void set_style(ImGuiStyle& style) {
    style.WindowRounding = style.PopupRounding = 4;
    style.FrameRounding = style.TabRounding = 3;
    style.FramePadding = {5, 4};
    style.WindowBorderSize = 0;
    const auto set = [&](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, {0.11f, 0.115f, 0.13f, 1});
    set({ImGuiCol_FrameBg, ImGuiCol_Tab}, {0.17f, 0.18f, 0.2f, 1});
    set({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_TitleBgActive}, {0.23f, 0.245f, 0.28f, 1});
    set({ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_FrameBgActive}, {0.22f, 0.28f, 0.38f, 1});
    set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, {0.28f, 0.36f, 0.5f, 1});
    set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, {0.27f, 0.45f, 0.75f, 1});
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram}, {1, 0.68f, 0.25f, 1});
    set({ImGuiCol_MenuBarBg}, {0.08f, 0.085f, 0.1f, 1});
    set({ImGuiCol_Text}, {0.9f, 0.91f, 0.93f, 1});
    set({ImGuiCol_TextDisabled}, {0.56f, 0.58f, 0.62f, 1});
    set({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 0.55f});
}

/// Pixels for each unit of the window.
float density_of(GLFWwindow* window) {
    int pixels = 1;
    int units = 1;
    int height = 0;
    if (window != nullptr) glfwGetFramebufferSize(window, &pixels, &height);
    if (window != nullptr) glfwGetWindowSize(window, &units, &height);
    return units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

void set_font(const WidgetLook& look, float density) {
    // Latin, Greek and Cyrillic, and some punctuation.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2013, 0x2026, 0};
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.SizePixels = std::round((look.font.empty() ? 13.0f : 15.0f) * look.scale);
#if IMGUI_VERSION_NUM < 19200
    io.FontGlobalScale = 1 / density;
    config.RasterizerMultiply = 1.2f; // Thin strokes are faint on a dark ground.
#else
    config.SizePixels /= density;
#endif
    if (look.font.empty())
        io.Fonts->AddFontDefault(&config);
    else
        io.Fonts->AddFontFromFileTTF(look.font.c_str(), config.SizePixels, &config, letters.data());
}

} // namespace

Widgets::Widgets(const WidgetLook& look) : has_window_{glfwGetCurrentContext() != nullptr} {
    GLFWwindow* const window = glfwGetCurrentContext();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
    set_style(ImGui::GetStyle());
    ImGui::GetStyle().ScaleAllSizes(look.scale / density_of(window));
    set_font(look, density_of(window));
    if (has_window_) ImGui_ImplGlfw_InitForOpenGL(window, /*install_callbacks=*/IMGUI_VERSION_NUM >= 18700);
#if IMGUI_VERSION_NUM < 18700
    if (has_window_) widget_input::listen(window);
#endif
#ifdef __EMSCRIPTEN__
    ImGui_ImplOpenGL3_Init("#version 300 es");
#else
    ImGui_ImplOpenGL3_Init("#version 330");
#endif
}

bool Widgets::is_behind() {
#if IMGUI_VERSION_NUM < 18700
    return !widget_input::state.queue.empty();
#else
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#endif
}

Widgets::~Widgets() {
    ImGui_ImplOpenGL3_Shutdown();
    if (has_window_) ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Widgets::filter(Input& input) const {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureKeyboard) input.keys.clear();
    if (io.WantCaptureMouse)
        input = {.keys = input.keys, .mouse = input.mouse, .dropped_files = input.dropped_files};
}

void Widgets::draw(const std::function<void()>& show) const {
    // Widgets find their sizes in their first frames, and a picture has only one.
    for (int pass = 0; pass < (has_window_ ? 1 : 3); ++pass) {
        ImGui_ImplOpenGL3_NewFrame();
        if (has_window_) {
            ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
            widget_input::feed(ImGui::GetIO());
#endif
        } else {
            std::array<GLint, 4> area{};
            glGetIntegerv(GL_VIEWPORT, area.data());
            ImGui::GetIO().DisplaySize = {static_cast<float>(2 * area[0] + area[2]),
                                          static_cast<float>(2 * area[1] + area[3])};
        }
        ImGui::NewFrame();
        show();
        ImGui::Render();
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace example
