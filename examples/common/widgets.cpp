#include "widgets.hpp"

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <array>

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
    set({ImGuiCol_CheckMark}, {1, 0.68f, 0.25f, 1});
}

} // namespace

Widgets::Widgets() : has_window_{glfwGetCurrentContext() != nullptr} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style(ImGui::GetStyle());
    if (has_window_) ImGui_ImplGlfw_InitForOpenGL(glfwGetCurrentContext(), /*install_callbacks=*/true);
    ImGui_ImplOpenGL3_Init("#version 330");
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
