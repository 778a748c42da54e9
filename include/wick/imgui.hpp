#pragma once

// A panel that edits an effect inside a game. It needs Dear ImGui 1.86 or later, as <imgui.h>, and
// wick::json.

#include "editing.hpp"
#include "imgui/panel.hpp"
