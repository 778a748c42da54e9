// Real windows under Xvfb, driven by xdotool. The pictures are read from the server's screen.

#include "harness/desktop.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <string>

namespace {

using example::Image;
using harness::contains;
using harness::Desktop;
using harness::eventually;
using harness::measure;
using harness::Patch;

harness::Words small_candle() { return {harness::example_path("candle"), "--width=240", "--height=180"}; }

/// Pauses, and gives the frozen flame.
Image freeze(Desktop& desktop) {
    desktop.send("key space");
    REQUIRE(desktop.title_shows("paused"));
    return desktop.settled([](const Image& screen) { return measure(screen).area > 500; });
}

/// The number that follows `label` in a title.
double number_after(const std::string& title, const std::string& label) {
    return std::stod(title.substr(title.find(label) + label.size()));
}

} // namespace

TEST_CASE("the title shows the figures; Space pauses, R restarts and Esc quits") {
    Desktop desktop{small_candle()};
    REQUIRE(desktop.title_shows("candle | 500 live | "));
    CHECK(number_after(desktop.title(), "live | ") > 0);
    CHECK(contains(desktop.title(), " ms"));

    const Image frozen = freeze(desktop);
    desktop.send("key space");
    REQUIRE(eventually([&] { return !contains(desktop.title(), "paused") && desktop.screen() != frozen; }));

    // While paused, a restarted emitter has had no update in which to give birth.
    freeze(desktop);
    desktop.send("key r");
    REQUIRE(desktop.title_shows("| 0 live"));
    desktop.settled([](const Image& screen) { return measure(screen).area == 0; });
    desktop.send("key space");
    REQUIRE(desktop.title_shows("| 500 live"));

    const harness::Outcome outcome = desktop.quit();
    CHECK(outcome.status == 0);
    CHECK(outcome.output.ends_with("live=500\n"));
}

TEST_CASE("the arrow keys turn the gallery's pages, and wrap around") {
    Desktop desktop{{harness::example_path("gallery"), "--width=160", "--height=120"}};
    REQUIRE(desktop.title_shows(" Rate ("));
    desktop.send("key Right");
    REQUIRE(desktop.title_shows(" Burst ("));
    desktop.send("key Left key Left");
    REQUIRE(desktop.title_shows(" FrameList ("));
}

TEST_CASE("a click launches a firework") {
    Desktop desktop{{harness::example_path("fireworks"), "--width=240", "--height=120"}};
    desktop.send("key space");
    REQUIRE(desktop.title_shows("paused"));
    desktop.send("key r");
    REQUIRE(desktop.title_shows(": 0 launched"));
    desktop.send("mousemove 100 40 click 1");
    REQUIRE(desktop.title_shows(": 1 launched"));
}

TEST_CASE("the mouse pans, zooms and orbits, and the picture follows a resize") {
    Desktop desktop{small_candle()};
    Patch before = measure(freeze(desktop));
    CHECK(before.centre.x == Approx(120).margin(6));
    CHECK(before.size.y > before.size.x * 3 / 2);

    const auto expect = [&](const std::string& commands, const std::function<bool(const Patch&)>& test) {
        INFO(commands);
        desktop.send(commands);
        REQUIRE_NOTHROW(
            before = measure(desktop.settled([&](const Image& screen) { return test(measure(screen)); })));
    };
    const auto drag = [](const std::string& button, const std::string& to) {
        return "mousemove 100 100 mousedown " + button + " mousemove " + to + " mouseup " + button;
    };
    const auto at_x = [](float x) {
        return [x](const Patch& now) { return std::abs(now.centre.x - x) < 10; };
    };
    const auto shrunk = [&](const Patch& now) { return now.area > 0 && now.area < before.area * 3 / 4; };

    expect(drag("2", "150 100"), at_x(170));
    expect("keydown alt " + drag("2", "50 100") + " keyup alt", at_x(120));
    expect("windowsize %w 480 360", [&](const Patch& now) {
        return at_x(240)(now) && std::abs(now.area - (4 * before.area)) < before.area / 2;
    });
    expect(drag("3", "100 160"), shrunk);
    expect("click --repeat 2 --delay 1 5", shrunk);
    // Dragging down lifts the camera until it looks down the flame's axis, and sees a disc.
    expect("mousemove 100 5 mousedown 1 mousemove 100 355 mouseup 1",
           [](const Patch& now) { return now.area > 100 && now.size.y < now.size.x * 3 / 2; });
}

TEST_CASE("a 2D scene is letterboxed, and input arrives in its pixels") {
    Desktop desktop{{WICK_PROBE}};
    desktop.send("windowsize %w 400 300");
    const Patch scene =
        measure(desktop.settled([](const Image& screen) { return measure(screen).area == 400 * 200; }));
    CHECK(scene.origin == glm::ivec2{0, 50});

    const std::string drag = "mousemove 10 60 mousedown 1 mousemove 90 60 mouseup 1 ";
    desktop.send(drag + "mousemove 100 70 click 1 mousemove 300 200 key Right");
    CHECK(desktop.title_shows("mouse=150,75 events=click@50,10;right; "));
}

TEST_CASE("a hidden window skips drawing while the simulation goes on") {
    Desktop desktop{{WICK_PROBE}};
    const auto later_title = [&](const std::string& earlier) {
        std::string title;
        REQUIRE(eventually([&] {
            title = desktop.title();
            return number_after(title, "ms=") > number_after(earlier, "ms=");
        }));
        return title;
    };
    desktop.send("windowunmap --sync %w");
    // The next title may still be from a frame that began before the window went.
    const std::string hidden = later_title(later_title(desktop.title()));
    const double draws = number_after(hidden, "draws=");
    CHECK(number_after(later_title(hidden), "draws=") == draws);

    desktop.send("windowmap --sync %w");
    CHECK(eventually([&] { return number_after(desktop.title(), "draws=") > draws; }));
}

TEST_CASE("on a display, --frames gives the picture that it gives without one, and old OpenGL is reported") {
    const Desktop desktop{{WICK_PROBE}};
    const harness::Folder folder;
    const auto flame = [&](const harness::Words& environment) {
        harness::Words command = small_candle();
        command.insert(command.end(), {"--frames", "5", "--screenshot", folder / "flame.png"});
        const harness::Outcome outcome = harness::run(command, environment);
        REQUIRE(outcome.status == 0);
        CHECK(contains(outcome.output, "No display") == environment.empty());
        return measure(example::load_image(folder / "flame.png"));
    };
    const Patch windowed = flame({desktop.display()});
    const Patch offscreen = flame({});
    CHECK(windowed.area > 500);
    CHECK(windowed.area == Approx(offscreen.area).epsilon(0.01));
    CHECK(windowed.centre.y == Approx(offscreen.centre.y).margin(0.5));

    const harness::Outcome old =
        harness::run(small_candle(), {desktop.display(), "MESA_GL_VERSION_OVERRIDE=2.1"});
    CHECK(old.status == 1);
    CHECK(contains(old.output, "cannot open a window with OpenGL 3.3"));
}
