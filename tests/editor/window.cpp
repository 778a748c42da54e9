// Whole jobs in the real window under Xvfb, with mouse and keys.

#include "examples/harness/desktop.hpp"
#include "studio.hpp"

#include <sstream>

namespace editor_test {
namespace {

class User {
public:
    explicit User(const Studio& studio, const std::string& file = {})
        : list_{studio / "widgets.txt"},
          desktop_{command(studio, file),
                   {1280, 720, "wick editor", {"XDG_STATE_HOME=" + text_of(studio / "state")}}} {}

    /// The middle of the last widget with that name, whose field ends so. It waits for it to appear.
    std::optional<glm::ivec2> find(const std::string& name, const std::string& field = {}) const {
        const std::string ending = field + '\t' + name;
        std::optional<glm::ivec2> middle;
        static_cast<void>(harness::eventually([&] {
            std::istringstream lines{read_text(list_)};
            for (std::string line; std::getline(lines, line);) {
                if (!line.ends_with(ending)) continue;
                glm::ivec4 box{0};
                std::istringstream{line} >> box.x >> box.y >> box.z >> box.w;
                middle = glm::ivec2{box.x + box.z, box.y + box.w} / 2;
            }
            return middle.has_value();
        }));
        return middle;
    }

    void click(const std::string& name, const std::string& field = {}) {
        send(move(name, field)); // Some widgets must be hovered for a frame first.
        send("click 1");
    }

    void drag(const std::string& name, const std::string& field, glm::ivec2 by) {
        send(move(name, field) + " mousedown 1");
        for (int half = 0; half < 2; ++half)
            send("mousemove_relative -- " + std::to_string(by.x / 2) + ' ' + std::to_string(by.y / 2));
        send("mouseup 1");
    }

    /// Replaces a number or a text.
    void enter(const std::string& name, const std::string& field, const std::string& word) {
        send(move(name, field) + " keydown ctrl click 1 key a keyup ctrl");
        type(word);
    }

    /// Holds Ctrl throughout, as a person does. xdotool's "ctrl+s" lets it go before the S.
    void control(const std::string& keys) { send("keydown ctrl key " + keys + " keyup ctrl"); }

    /// One word, and then Enter.
    void type(const std::string& word) {
        send("type --delay 0 " + word);
        send("key Return");
    }

    /// Waits until the editor has taken it all in.
    void send(const std::string& commands) {
        desktop_.send(commands);
        for (int i = 0; i < 4; ++i) {
            const int seen = frame();
            REQUIRE(harness::eventually([&] { return frame() != seen || !desktop_.program().running(); }));
        }
    }

    harness::Desktop& desktop() { return desktop_; }

private:
    [[nodiscard]] harness::Words command(const Studio& studio, const std::string& file) const {
        fs::remove(list_);
        harness::Words words{harness::example_path("wick-editor"), "--assets", text_of(studio / "assets"),
                             "--widgets", text_of(list_)};
        if (!file.empty()) words.push_back(text_of(studio / file));
        return words;
    }

    [[nodiscard]] int frame() const { return std::stoi('0' + read_text(list_)); }

    [[nodiscard]] std::string move(const std::string& name, const std::string& field) const {
        const std::optional<glm::ivec2> at = find(name, field);
        INFO(name << " of " << field << " is not among:\n" << read_text(list_));
        REQUIRE(at);
        return "mousemove " + std::to_string(at.value_or(glm::ivec2{}).x) + ' ' +
               std::to_string(at.value_or(glm::ivec2{}).y);
    }

    Path list_;
    harness::Desktop desktop_;
};

float number_at(const wick::EffectDescription& effect, std::string_view path) {
    return effect.get(path).as<float>().value_or(-1);
}

} // namespace

TEST_CASE("An effect is made from the gallery, saved and exported") {
    const Studio studio;
    User user{studio};
    user.click("puff");
    user.send("key space key g");
    user.enter("##value", "burst.count", "40");
    user.click("Add a module");
    user.type("sphere");
    user.drag("sphere radius", "", {106, 0});
    user.drag("bar", "row 0", {100, 0});
    user.control("z y");
    user.click("fit", "row 0");
    user.click("Ready-made layers");
    user.click("puff");
    user.click("puff");
    REQUIRE(user.desktop().title_shows("puff* - "));
    user.control("s");
    user.type(text_of(studio / "game/boom"));
    REQUIRE(user.desktop().title_shows("boom.json - "));

    const wick::EffectDescription saved = studio.saved("game/boom.json");
    REQUIRE(saved.layers.size() == 2);
    CHECK(saved.layers[1].settings.name == "puff 2");
    CHECK(saved.layers[0].settings.capacity == 40);
    CHECK(texture_of(saved) == "dot.png");
    // The view is 4.1 units and about 530 pixels high, and the timeline 1 s and about 425 pixels wide.
    CHECK(number_at(saved, "layers[0].modules[1].sphere.radius") == Approx(1.8).margin(0.15));
    CHECK(number_at(saved, "layers[0].modules[0].burst.delay") == Approx(0.24).margin(0.04));

    user.control("e");
    user.enter("##rate", "", "2");
    user.click("Export to a file");
    user.send("key Return");
    CHECK(user.find("status: Exported 3 frames to boom_sheet.png, in 2 columns and 2 rows."));
    CHECK(example::load_image(text_of(studio / "game/boom_sheet.png")).width == 512);
    user.control("q");
    CHECK(user.desktop().program().finish().status == 0);
    CHECK(entries_of(studio / "state/wick/runs").empty());
}

TEST_CASE("No work is lost to comments, changes on disk, closing or a kill") {
    const Studio studio;
    const auto text = [](int count, const std::string& comment = {}) {
        return comment +
               effect_text(R"({"modules": [{"burst": )" + std::to_string(count) + R"(}, {"wobble": 2}]})",
                           R"("preview": {"size": [99, 99]}, )");
    };
    const auto count = [&] {
        return number_at(studio.saved("game/a.json"), "layers[0].modules[0].burst.count");
    };
    studio.write("game/a.json", text(1));
    {
        User user{studio, "game/a.json"};
        user.send("key space key g");
        studio.write("game/a.json", text(2, "// Mine.\n"));
        CHECK(user.find("status: Loaded the changes on disk. Undo takes them back."));
        user.enter("##value", "burst.count", "3");
        user.control("s");
        CHECK(user.find("question: Drop the comments?"));
        user.send("key Escape");
        CHECK(read_text(studio / "game/a.json") == text(2, "// Mine.\n"));

        studio.write("game/a.json", text(44));
        CHECK(user.find("Load it"));
        user.control("q");
        user.click("Save##changes");
        CHECK(user.find("question: Save over other changes?"));
        user.click("Cancel");
        CHECK(count() == 44);
        REQUIRE(user.desktop().program().running());
        user.desktop().program().kill_now();
    }
    User user{studio};
    user.click("Recover");
    REQUIRE(user.desktop().title_shows("a.json* - "));
    user.control("q");
    user.click("Save##changes");
    user.click("Save anyway");
    CHECK(user.desktop().program().finish().status == 0);
    CHECK(count() == 3);
    CHECK(studio.saved("game/a.json").layers.at(0).modules.at(1).text() == "2");
}

TEST_CASE("A missing texture is relinked, and reloads while paused, over a screenshot at true size") {
    const Studio studio;
    studio.write(
        "game/a.json",
        effect_text(
            R"({"material": {"texture": "lost.png"}, "modules": [{"burst": 1}, {"lifespan": 20}, {"size": 20}]})",
            R"("preview": {"size": [99, 99]}, )"));
    studio.paint("game/found.png", red);
    studio.paint("game/level.png", {0, 0, 255, 255}, 100);
    User user{studio, "game/a.json"};
    CHECK(user.find("note: lost.png is missing: see Material."));
    user.send("key h key r key Right");
    user.click("Material");
    user.click("Relink");
    user.click("found.png");
    user.click("Choose##file");
    user.click("Screenshot");
    user.type("level.png");
    const auto shows = [&](example::Pixel color, long pixels) {
        const example::Image screen = user.desktop().screen();
        long found = 0;
        for (int y = 0; y < screen.height; ++y)
            found += std::count(&screen.at(0, y), &screen.at(880, y), color);
        return found == pixels;
    };
    CHECK(harness::eventually([&] { return shows(red, 400) && shows({0, 0, 255, 255}, 9600); }));
    studio.paint("game/found.png", green, 8);
    CHECK(harness::eventually([&] { return shows(green, 400); }));
    user.control("s");
    CHECK(texture_of(studio.saved("game/a.json")) == "found.png");
}

} // namespace editor_test
