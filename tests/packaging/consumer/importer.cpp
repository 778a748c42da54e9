// Calls the library without the header's wrapper, which would compile all of the engine.
#include <wick/import/types.hpp>

#include <cstdio>

int main() {
    const wick::ImportedText refused = wick::detail::importing::text_of_bytes("", "a.p", {});
    std::printf("%.22s", refused.error.value_or(wick::Error{}).message.c_str());
}
