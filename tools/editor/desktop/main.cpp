#include "desktop.hpp"

int main(int argc, char** argv) { return editor::run_on_desktop(argc, argv); }
