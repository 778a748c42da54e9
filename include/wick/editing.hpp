#pragma once

// Editing an effect, with undo, and with no widgets. Those are in <wick/imgui.hpp>. Link wick::json.

#include "editing/document_file.hpp"
#include "json.hpp"
