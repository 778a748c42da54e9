// Fails each allocation of a reload in turn, and counts those of a poll that finds nothing new.

#include "harness/harness.hpp"

#include <cstdio>

namespace {

std::size_t allocations = 0;
std::size_t failing = 0; ///< The number of the allocation that fails.

void* allocate(std::size_t size) noexcept {
    return ++allocations == failing ? nullptr : std::malloc(size > 0 ? size : 1);
}

std::string population_of(int count) {
    return harness::with_modules(R"({"population": )" + std::to_string(count) + '}');
}

struct Game {
    harness::TemporaryFolder folder;
    std::filesystem::path path = folder.path / "effect.json";
    wick::EffectFile file = [this] {
        harness::write_text(path, population_of(100));
        return wick::EffectFile{path, harness::stock()};
    }();
    wick::World world;
    wick::Handle handle = world.play(file.effect());
};

/// Whether the game hears of the new text, and then has `alive` particles, whichever allocation fails.
bool survives_every_failure(const std::string& text, wick::Reload news, std::size_t alive) {
    for (std::size_t nth = 1;; ++nth) {
        Game game;
        harness::write_text(game.path, text);
        bool heard = false;
        failing = allocations + nth;
        try {
            heard = game.file.poll(game.world) == news;
        } catch (const std::bad_alloc&) {
            heard = false;
        }
        const bool has_failed = allocations >= std::exchange(failing, 0);
        heard = game.file.poll(game.world) == news || heard;
        game.world.update(0.01f);
        if (!heard || game.world[game.handle].size() != alive ||
            game.file.error().has_value() != (news == wick::Reload::failed)) {
            std::printf("an edit was lost when allocation %zu failed\n", nth);
            return false;
        }
        if (!has_failed) return nth > 1;
    }
}

bool quiet_polls_allocate_nothing() {
    Game game;
    const wick::Effect old = game.file.effect(); // Each poll must look for its instances.
    harness::write_text(game.path, population_of(30));
    game.file.poll(game.world);
    std::this_thread::sleep_for(std::chrono::milliseconds{2100});
    int allocating_polls = 0;
    for (int i = 0; i < 100; ++i) {
        const std::size_t before = allocations;
        game.file.poll(game.world);
        allocating_polls += allocations != before ? 1 : 0;
    }
    // The file is read once a second: at the first poll, and again if the machine stalls.
    if (allocating_polls > 3) std::printf("%d of 100 polls allocated\n", allocating_polls);
    return allocating_polls <= 3 && old != game.file.effect();
}

} // namespace

// The aligned forms stay as they are.
void* operator new(std::size_t size) {
    void* memory = allocate(size);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return allocate(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
    try {
        return survives_every_failure(population_of(30), wick::Reload::reloaded, 30) &&
                       survives_every_failure("{", wick::Reload::failed, 100) &&
                       quiet_polls_allocate_nothing()
                   ? 0
                   : 1;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
