#include "window.hpp"

#include "fail.hpp"
#include "render/gl_loader.hpp"
#include "steps.hpp"

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

#include <utility>

namespace example {
namespace {

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason given";
}

std::optional<Key> key_for(int glfw_key) {
    switch (glfw_key) {
    case GLFW_KEY_ESCAPE: return Key::escape;
    case GLFW_KEY_SPACE: return Key::space;
    case GLFW_KEY_R: return Key::r;
    case GLFW_KEY_TAB: return Key::tab;
    case GLFW_KEY_LEFT: return Key::left;
    case GLFW_KEY_RIGHT: return Key::right;
    case GLFW_KEY_UP: return Key::up;
    case GLFW_KEY_DOWN: return Key::down;
    default: return std::nullopt;
    }
}

} // namespace

std::unique_ptr<Window> Window::open(const std::string& title, glm::ivec2 size, std::string& why_not,
                                     bool is_shown) {
    if (glfwInit() == GLFW_FALSE) {
        why_not = last_glfw_error();
        return nullptr;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, is_shown ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* const handle = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (handle == nullptr) fail("cannot open a window with OpenGL 3.3: " + last_glfw_error());
    glfwMakeContextCurrent(handle);
    if (!load_gl(glfwGetProcAddress)) fail("cannot load the functions of OpenGL 3.3");
    glfwSwapInterval(1);
    return std::unique_ptr<Window>{new Window{handle}};
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    measure();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* w, int key, int, int action, int) { of(w).on_key(key, action); });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* w, int button, int action, int) {
        of(w).on_button(button, action == GLFW_PRESS);
    });
    glfwSetCursorPosCallback(handle,
                             [](GLFWwindow* w, double x, double y) { of(w).on_cursor(glm::vec2{x, y}); });
    glfwSetScrollCallback(
        handle, [](GLFWwindow* w, double, double y) { of(w).input_.wheel += static_cast<float>(y); });
    glfwSetDropCallback(handle, [](GLFWwindow* w, int count, const char** paths) {
        std::vector<std::string>& files = of(w).input_.dropped_files;
        files.insert(files.end(), paths, paths + count);
    });
}

Window::~Window() { glfwTerminate(); }

Input Window::poll() {
    if (visible()) {
        glfwPollEvents();
    } else {
        glfwWaitEventsTimeout(static_cast<double>(fixed_step));
    }
    measure();
    const glm::vec2 density = glm::vec2{framebuffer_} / size_;
    input_.mouse = cursor_.value_or(size_ / 2.0f) * density;
    for (glm::vec2& click : input_.clicks) click *= density;
    return std::exchange(input_, {});
}

void Window::present() { glfwSwapBuffers(handle_); }

void Window::set_title(const std::string& title) { glfwSetWindowTitle(handle_, title.c_str()); }

bool Window::closed() const { return glfwWindowShouldClose(handle_) != 0; }

void Window::stay_open() { glfwSetWindowShouldClose(handle_, GLFW_FALSE); }

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

bool Window::visible() const {
    return has_area_ && glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == 0 &&
           glfwGetWindowAttrib(handle_, GLFW_VISIBLE) != 0;
}

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::measure() {
    glm::ivec2 pixels{0};
    glm::ivec2 units{0};
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    glfwGetWindowSize(handle_, &units.x, &units.y);
    has_area_ = pixels.x > 0 && pixels.y > 0 && units.x > 0 && units.y > 0;
    if (!has_area_) return; // Windows gives a minimised window a size of zero.
    framebuffer_ = pixels;
    size_ = glm::vec2{units};
}

void Window::on_key(int key, int action) {
    const std::optional<Key> known = key_for(key);
    if (!known) return;
    const bool is_arrow = *known >= Key::left;
    if (action == GLFW_PRESS || (action == GLFW_REPEAT && is_arrow)) input_.keys.push_back(*known);
}

void Window::on_button(int button, bool down) {
    constexpr float longest_click = 4;
    if (button != GLFW_MOUSE_BUTTON_LEFT) return;
    if (down) {
        travel_since_press_ = 0;
    } else if (travel_since_press_ <= longest_click) {
        glm::dvec2 now{0};
        glfwGetCursorPos(handle_, &now.x, &now.y);
        input_.clicks.push_back(cursor_.value_or(glm::vec2{now}));
    }
}

// Drags are summed event by event, so one that starts and ends within a slow frame is not lost.
void Window::on_cursor(glm::vec2 position) {
    const glm::vec2 moved = position - cursor_.value_or(position);
    cursor_ = position;
    travel_since_press_ += glm::length(moved);
    const auto held = [this](int button) { return glfwGetMouseButton(handle_, button) == GLFW_PRESS; };
    if (held(GLFW_MOUSE_BUTTON_LEFT)) input_.left_drag += moved / size_.y;
    if (held(GLFW_MOUSE_BUTTON_MIDDLE)) input_.middle_drag += moved / size_.y;
    if (held(GLFW_MOUSE_BUTTON_RIGHT)) input_.right_drag += moved / size_.y;
}

} // namespace example
