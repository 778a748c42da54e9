// Opening, saving and recovering, with no widgets.

#include "editor/model/metadata.hpp"
#include "editor/model/starters.hpp"
#include "studio.hpp"

namespace editor_test {
namespace {

const std::string textured =
    R"({"name": "a", "material": {"texture": "../art/red.png"}, "modules": [{"rate": 5}]})";
constexpr std::string_view rate_path = "layers[0].modules[0].rate.per_second";

example::Pixel first_pixel(Session& session, std::size_t layer = 0) {
    return session.textures[texture_of(session.document.description(), layer)].image->at(0, 0);
}

} // namespace

TEST_CASE("Opening and saving changes nothing, whatever the file has") {
    const Studio studio;
    std::vector<std::string> texts{effect_text(
        R"({"material": {"texture": "./odd/../name.png", "id": 7}, "modules": [{"rate": "$many"}, {"wobble": {"by": [1, "x"]}}]},
           {"material": {"texture": "/nowhere/at/all.png"}, "modules": [{"drag": -1}]})",
        R"("$schema": "s.json", "preview": {"of": "another tool"}, "parameters": {"many": 3}, "prewarm": 2, )")};
    for (const char* folder : {"/effects", "/arena", "/dungeon"})
        for (const Path& file : entries_of(std::string{WICK_ASSET_DIR} + folder))
            if (extension_of(file) == ".json") texts.push_back(read_text(file));
    REQUIRE(texts.size() > 20);
    for (const std::string& text : texts) {
        studio.write("game/e.json", text);
        const std::unique_ptr<Session> session = studio.open("game/e.json");
        CHECK(!session->has_unsaved_work());
        REQUIRE(session->save(session->path()).empty());
        CHECK(studio.saved("game/e.json") == described(text));
    }
    CHECK(entries_of(studio / "game").size() == 1);
}

TEST_CASE("Paths stay relative and right through Save As, undo and a paste from another effect") {
    const Studio studio;
    studio.paint("game/art/red.png", red);
    studio.paint("game/other/green.png", green);
    studio.write("game/fx/schema.json", "{}");
    studio.write("game/fx/a.json", effect_text(textured, R"("$schema": "schema.json", )"));
    studio.write("game/other/b.json", effect_text(R"({"material": {"texture": "green.png"}})"));
    const std::unique_ptr<Session> session = studio.open("game/fx/a.json");
    session->set_texture(0, studio / "game/other/green.png");
    REQUIRE(session->save(studio / "game/a.json").empty());
    CHECK(texture_of(studio.saved("game/a.json")) == "other/green.png");
    CHECK(string_at(object_in(studio.saved("game/a.json").metadata), "$schema") == "fx/schema.json");

    session->document.undo();
    session->document.insert_layers(1, studio.open("game/other/b.json")->document.copy_layer(0));
    CHECK(first_pixel(*session, 0) == red);
    CHECK(first_pixel(*session, 1) == green);
    REQUIRE(session->save(session->path()).empty());
    CHECK(texture_of(studio.saved("game/a.json"), 0) == "art/red.png");
    CHECK(texture_of(studio.saved("game/a.json"), 1) == "other/green.png");
}

TEST_CASE("A starter's textures are copied beside the effect once, and replace nothing") {
    const Studio studio;
    studio.paint("game/dot.png", red);
    const Starter puff = read_starters(studio / "assets").at(2);
    Session session{studio.places(), puff.name, puff.description};
    REQUIRE(session.save(studio / "game/puff.json").empty());
    CHECK(texture_of(studio.saved("game/puff.json")) == "dot-2.png");
    CHECK(!harness::contains(read_text(studio / "game/puff.json"), "schema"));
    CHECK(example::load_image(text_of(studio / "game/dot.png")).at(0, 0) == red);
    CHECK(example::load_image(text_of(studio / "game/dot-2.png")).at(0, 0) == green);

    // The copy is the user's now.
    studio.paint("game/dot-2.png", red, 5);
    CHECK(session.textures.poll());
    CHECK(first_pixel(session) == red);
    REQUIRE(session.save(session.path()).empty());
    CHECK(entries_of(studio / "game").size() == 3);
    CHECK(!session.textures.poll());
}

TEST_CASE("An import is saved with its images, and never over its source") {
    const Studio studio;
    studio.paint("old/spark.png", red);
    studio.write("old/fire.json", starling_text);
    const std::unique_ptr<Session> session = studio.open("old/fire.json");
    CHECK(session->path().empty());
    CHECK(session->suggested_path(studio / "game") == studio / "old/fire.wick.json");
    CHECK(harness::contains(session->save(studio / "old/../old/fire.json"), "imported from"));
    CHECK(read_text(studio / "old/fire.json") == starling_text);
    REQUIRE(session->save(studio / "game/fire.json").empty());
    CHECK(texture_of(studio.saved("game/fire.json")) == "spark.png");
    CHECK(example::load_image(text_of(studio / "game/spark.png")).at(0, 0) == red);
}

TEST_CASE("A file that cannot be opened or saved says why, and the work stays") {
    const Studio studio;
    std::string error;
    studio.write("game/bad.json", "{\"version\": 1,\n \"layers\": [}");
    CHECK(!Session::open(studio.places(), studio / "game/bad.json", error));
    CHECK(harness::contains(error, "bad.json:2"));
    CHECK(!Session::open(studio.places(), studio / "game/none.p", error));
    CHECK(harness::contains(error, "none.p"));

    studio.write("game/a.json", effect_text(textured));
    const std::unique_ptr<Session> session = studio.open("game/a.json");
    set(*session, rate_path, 6);
    CHECK(harness::contains(session->save(studio / "gone/a.json"), "not a folder"));
    CHECK(!session->save(studio / "game").empty());
    CHECK(session->has_unsaved_work());
    CHECK(session->path() == studio / "game/a.json");
    session->document.undo();
    fs::remove(session->path());
    CHECK(session->has_unsaved_work());
}

TEST_CASE("Relinking a missing texture finds the others that lie beside it") {
    const Studio studio;
    studio.write("game/a.json", effect_text(textured + R"(, {"material": {"texture": "lost/green.png"}})"));
    studio.paint("game/found/crimson.png", red);
    studio.paint("game/found/green.png", green);
    const std::unique_ptr<Session> session = studio.open("game/a.json");
    const std::string lost = texture_of(session->document.description());
    CHECK(session->textures[lost].fault == "red.png is missing");
    CHECK(!session->document.error());
    session->relink(lost, studio / "game/found/crimson.png");
    REQUIRE(session->save(session->path()).empty());
    CHECK(texture_of(studio.saved("game/a.json"), 0) == "found/crimson.png");
    CHECK(texture_of(studio.saved("game/a.json"), 1) == "found/green.png");
}

TEST_CASE("Work is left for the next editor, but not for one that runs beside it") {
    const Studio studio;
    studio.write("game/a.json", effect_text(textured));
    Keeper next{studio.places()};
    {
        Keeper first{studio.places()};
        const std::unique_ptr<Session> session = studio.open("game/a.json");
        set(*session, rate_path, 9);
        REQUIRE(first.keep(*session).empty());
        CHECK(next.leftovers().empty());
    }
    const bool has_changed_since = GENERATE(false, true);
    if (has_changed_since)
        fs::last_write_time(studio / "game/a.json", fs::file_time_type::clock::now() + std::chrono::hours{1});
    REQUIRE(next.leftovers().size() == 1);
    std::string error;
    const std::unique_ptr<Session> back = next.recover(next.leftovers()[0], error);
    REQUIRE(back);
    CHECK(next.leftovers().empty());
    CHECK(back->has_unsaved_work());
    CHECK(back->risk() == (has_changed_since ? wick::SaveRisk::other_changes : wick::SaveRisk::none));
    REQUIRE(back->save(back->path()).empty());
    CHECK(studio.saved("game/a.json").get(rate_path) == wick::FieldValue{9.0f});
    CHECK(texture_of(studio.saved("game/a.json")) == "../art/red.png");
    back->document.undo();
    CHECK(back->document.description().get(rate_path) == wick::FieldValue{5.0f});
}

TEST_CASE("An unsaved import is recovered with its images, and a damaged copy is kept and named") {
    const Studio studio;
    studio.paint("old/spark.png", red);
    studio.write("old/fire.pex", starling_text);
    {
        Keeper first{studio.places()};
        const std::unique_ptr<Session> session = studio.open("old/fire.pex");
        set(*session, "layers[0].capacity", 77);
        REQUIRE(first.keep(*session).empty());
    }
    fs::remove(studio / "old/spark.png");
    studio.write("state/wick/runs/torn/kept.json", "{\"effect\": 4");
    fs::last_write_time(studio / "state/wick/runs/torn/kept.json",
                        fs::file_time_type::clock::now() - std::chrono::hours{1});
    Keeper next{studio.places()};
    const std::vector<Keeper::Leftover> leftovers = next.leftovers();
    REQUIRE(leftovers.size() == 2);
    std::string error;
    const std::unique_ptr<Session> back = next.recover(leftovers[0], error);
    REQUIRE(back);
    CHECK(back->document.description().layers.at(0).settings.capacity == 77);
    CHECK(first_pixel(*back) == red);
    CHECK(!back->save(studio / "old/fire.pex").empty());
    CHECK(!next.recover(leftovers[1], error));
    CHECK(harness::contains(error, "damaged"));
    CHECK(next.leftovers().size() == 1);
}

TEST_CASE("Recent files come newest first, once each, without those that have gone") {
    const Studio studio;
    const Keeper keeper{studio.places()};
    for (const char* name : {"game/a.json", "game/b.json", "game/c.json", "game/../game/a.json"}) {
        studio.write(name, "");
        keeper.note_recent(studio / name);
    }
    fs::remove(studio / "game/c.json");
    CHECK(keeper.recent() == std::vector{studio / "game/a.json", studio / "game/b.json"});
}

} // namespace editor_test
