#pragma once

// Dear ImGui 1.86 looks at the mouse and the keys once a frame, and so misses a tap or a click that is over
// within a slow one. Later versions keep a queue, and this is one for 1.86.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <span>

#if IMGUI_VERSION_NUM < 18700
namespace example::widget_input {

struct Event {
    enum class Kind : std::uint8_t { move, button, wheel, key, letter } kind;
    int code = 0;
    bool is_down = false;
    ImVec2 amount{};
};

struct State {
    std::deque<Event> queue;
    ImVec2 mouse{-1e4f, -1e4f};
    std::array<bool, 5> buttons{};
    // Those of the window, which still get every event.
    GLFWcursorposfun on_move = nullptr;
    GLFWmousebuttonfun on_button = nullptr;
    GLFWscrollfun on_wheel = nullptr;
    GLFWkeyfun on_key = nullptr;
};

inline State state;

inline void listen(GLFWwindow* window) {
    using Kind = Event::Kind;
    state.on_move = glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        state.queue.push_back({.kind = Kind::move, .amount = {static_cast<float>(x), static_cast<float>(y)}});
        if (state.on_move != nullptr) state.on_move(w, x, y);
    });
    state.on_button = glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int mods) {
        if (button >= 0 && button < 5) state.queue.push_back({Kind::button, button, action == GLFW_PRESS});
        if (state.on_button != nullptr) state.on_button(w, button, action, mods);
    });
    state.on_wheel = glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        state.queue.push_back(
            {.kind = Kind::wheel, .amount = {static_cast<float>(x), static_cast<float>(y)}});
        if (state.on_wheel != nullptr) state.on_wheel(w, x, y);
    });
    state.on_key = glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int code, int action, int mods) {
        if (key >= 0 && action != GLFW_REPEAT) state.queue.push_back({Kind::key, key, action == GLFW_PRESS});
        if (state.on_key != nullptr) state.on_key(w, key, code, action, mods);
    });
    glfwSetCharCallback(window, [](GLFWwindow*, unsigned letter) {
        state.queue.push_back({Kind::letter, static_cast<int>(letter)});
    });
}

/// Returns whether the frame can take no more: a press must be seen before whatever follows it.
inline bool apply(const Event& event, ImGuiIO& io) {
    switch (event.kind) {
    case Event::Kind::move:
        state.mouse = event.amount;
        return !state.queue.empty() && state.queue.front().kind != Event::Kind::move;
    case Event::Kind::button:
        state.buttons[static_cast<std::size_t>(event.code)] = event.is_down;
        return true;
    case Event::Kind::wheel:
        io.MouseWheelH += event.amount.x;
        io.MouseWheel += event.amount.y;
        return false;
    case Event::Kind::key:
        std::span{io.KeysDown}[static_cast<std::size_t>(event.code)] = event.is_down;
        // A key that types a letter needs no frame of its own, so that typing never falls behind.
        return !io.WantTextInput || io.KeyCtrl || io.KeySuper || event.code >= GLFW_KEY_ESCAPE;
    case Event::Kind::letter: io.AddInputCharacter(static_cast<unsigned>(event.code)); return false;
    }
    return false;
}

/// Call it after the back end has started its frame.
inline void feed(ImGuiIO& io) {
    for (bool is_full = false; !is_full && !state.queue.empty();) {
        const Event event = state.queue.front();
        const bool must_wait = event.code >= GLFW_KEY_ESCAPE && event.kind == Event::Kind::key &&
                               !io.InputQueueCharacters.empty();
        if (must_wait) break;
        state.queue.pop_front();
        is_full = apply(event, io);
    }
    io.MousePos = state.mouse;
    std::copy(state.buttons.begin(), state.buttons.end(), std::begin(io.MouseDown));
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT] || io.KeysDown[GLFW_KEY_RIGHT_ALT];
    io.KeySuper = io.KeysDown[GLFW_KEY_LEFT_SUPER] || io.KeysDown[GLFW_KEY_RIGHT_SUPER];
}

} // namespace example::widget_input
#endif
