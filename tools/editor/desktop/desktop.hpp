#pragma once

namespace editor {

/// Returns the exit status.
int run_on_desktop(int argc, char** argv);

} // namespace editor
