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

TEST_CASE_METHOD(WatchedFile, "An edit reaches every world, however many edits a world has missed") {
    wick::World menu;
    const wick::Handle in_menu = menu.play(file.effect());
    const wick::Handle unrelated = menu.play(harness::parse(population_of(100)));
    for (const int count : {20, 300}) {
        harness::write_text(path, population_of(count));
        check_frame(wick::Reload::reloaded, static_cast<std::size_t>(count));
    }
    harness::write_text(path, "{");
    check_frame(wick::Reload::failed, 300);

    CHECK(file.poll(menu) == wick::Reload::unchanged);
    menu.update(0.01f);
    CHECK(menu[in_menu].size() == 300);
    CHECK(menu[unrelated].size() == 100);
}

TEST_CASE_METHOD(WatchedFile, "An edit outlasts a rollback to any earlier version") {
    std::array<wick::Snapshot, 3> snapshots;
    int count = 100;
    for (wick::Snapshot& snapshot : snapshots) {
        world.save(snapshot);
        harness::write_text(path, population_of(count += 10));
        check_frame(wick::Reload::reloaded, static_cast<std::size_t>(count));
    }
    for (const wick::Snapshot& snapshot : snapshots) {
        world.shrink_to_fit();
        world.restore(snapshot);
        check_frame(wick::Reload::unchanged, 130);
    }
}

TEST_CASE_METHOD(WatchedFile, "A version that nothing plays any more is freed") {
    const std::weak_ptr first = file.effect().layers()[0].program;
    harness::write_text(path, population_of(30));
    check_frame(wick::Reload::reloaded, 30);
    world.shrink_to_fit();
    CHECK(first.expired());
}

TEST_CASE("A refused texture is tried again, and reported once") {
    const harness::TemporaryFolder folder;
    harness::write_text(folder.path / "a.json",
                        harness::with_layer(R"("material": {"texture": "late.png"})"));
    std::optional<std::uint32_t> id;
    int asked = 0;
    wick::FileOptions options = harness::stock();
    options.material_id = [&](const std::string& /*texture*/) {
        ++asked;
        return id;
    };
    wick::EffectFile file{folder.path / "a.json", options};
    wick::World world;
    CHECK(file.error().value_or(wick::Error{}).path == "layers[0].material.texture");
    CHECK(file.poll(world) == wick::Reload::unchanged);

    id = 5;
    REQUIRE(file.poll(world) == wick::Reload::reloaded);
    CHECK(file.effect().layers()[0].material.id == 5);
    CHECK_FALSE(file.error());
    const int asked_until_loaded = asked;
    CHECK(file.poll(world) == wick::Reload::unchanged);
    CHECK(asked == asked_until_loaded);
}
