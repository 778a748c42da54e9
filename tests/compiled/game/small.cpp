#include <wick/world/world.hpp>

int main() { return static_cast<int>(wick::World{}.size()); }
