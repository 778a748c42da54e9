#include "harness/harness.hpp"
#include "support/catch.hpp"

namespace {

std::string population_of(int count) {
    return harness::with_modules(R"({"population": )" + std::to_string(count) + '}');
}

/// A world that plays a watched file of 100 particles.
struct WatchedFile {
    harness::TemporaryFolder folder;
    std::filesystem::path path = folder.path / "effect.json";
    wick::EffectFile file = [this] {
        harness::write_text(path, population_of(100));
        return wick::EffectFile{path, harness::stock()};
    }();
    wick::World world;
    wick::Handle handle = world.play(file.effect(), {.position = wick::Vec3{5, 0}});

    void check_frame(wick::Reload result, std::size_t alive) {
        CHECK(file.poll(world) == result);
        world.update(0.01f);
        CHECK(world[handle].size() == alive);
    }

    [[nodiscard]] std::string message() const {
        return file.error().value_or(wick::Error{"no error"}).message;
    }
};

} // namespace

TEST_CASE_METHOD(WatchedFile, "A changed file replaces the effect, and the handle keeps its place and time") {
    check_frame(wick::Reload::unchanged, 100);
    harness::write_text(path, population_of(30));
    check_frame(wick::Reload::reloaded, 30);
    check_frame(wick::Reload::unchanged, 30);
    CHECK(world[handle].transform().position.x == 5);
    CHECK(world[handle].time() == Approx(0.03));

    harness::write_text(path, population_of(30));
    check_frame(wick::Reload::unchanged, 30);
}

TEST_CASE_METHOD(WatchedFile,
                 "A broken or half-written file is reported once, and the last good effect plays on") {
    harness::write_text(path, "");
    check_frame(wick::Reload::failed, 100);
    CHECK(message().find("the file is empty") != std::string::npos);
    harness::write_text(path, population_of(30).substr(0, 27));
    check_frame(wick::Reload::failed, 100);
    check_frame(wick::Reload::unchanged, 100);
    CHECK(message().find("effect.json:1: the file ends before") != std::string::npos);
    CHECK_FALSE(file.effect().error());

    harness::write_text(path, population_of(30));
    check_frame(wick::Reload::reloaded, 30);
    CHECK(message() == "no error");
}

TEST_CASE_METHOD(WatchedFile, "An editor may move the file away and rename a new one into place") {
    std::filesystem::rename(path, folder.path / "effect.json~");
    check_frame(wick::Reload::failed, 100);
    check_frame(wick::Reload::unchanged, 100);
    CHECK(message().find("cannot read the file") != std::string::npos);

    const int count = GENERATE(100, 200);
    harness::write_text(folder.path / "draft", population_of(count));
    std::filesystem::rename(folder.path / "draft", path);
    check_frame(wick::Reload::reloaded, static_cast<std::size_t>(count));
    CHECK(message() == "no error");
}

TEST_CASE_METHOD(WatchedFile, "An edit that changes neither the size nor the time is seen") {
    const auto time = std::filesystem::last_write_time(path);
    harness::write_text(path, population_of(200));
    std::filesystem::last_write_time(path, time);
    check_frame(wick::Reload::reloaded, 200);
}

TEST_CASE_METHOD(WatchedFile, "A file that is missing at first can be played once it appears") {
    wick::EffectFile late{folder.path / "late.json", harness::stock()};
    CHECK(harness::message_of(late.effect()).find("late.json: cannot read the file") != std::string::npos);
    CHECK_FALSE(wick::save_effect(file.effect(), late.path(), harness::stock()));
    CHECK(late.poll(world) == wick::Reload::reloaded);
    CHECK(world[world.play(late.effect())]);
}
