#include "harness/desktop.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

TEST_CASE("the galaxy has a million stars, the mouse stirs them, and Tab moves them off the GPU") {
    // A software renderer could not keep up with them all, so it gets a few that stand still.
    nlohmann::json effect = nlohmann::json::parse(std::ifstream{WICK_ASSET_DIR "/galaxy/galaxy.json"});
    int stars = 0;
    for (const nlohmann::json& layer : effect["layers"])
        if (layer["gpu"] == true) stars += layer["modules"][0]["population"].get<int>();
    CHECK(stars >= 1'000'000);
    effect["layers"] = nlohmann::json::parse(R"([{"gpu": true, "capacity": 300,
        "material": {"blend": "additive"},
        "modules": [{"population": 300}, {"lifespan": "forever"}, {"circle": {"radius": 3, "axis": [0, 1, 0]}},
                    {"vortex": {"center": "$hand", "strength": "$stir", "radius": 2}}, {"size": 0.3}]}])");
    const harness::Folder folder;
    std::filesystem::create_directory(folder / "galaxy");
    std::ofstream{folder / "galaxy/galaxy.json"} << effect;

    harness::Desktop desktop{
        {harness::example_path("galaxy"), "--width=160", "--height=120", "--assets", folder.path()}};
    REQUIRE(desktop.title_shows("on the GPU"));
    CHECK(desktop.title_shows("without: not tried | 300 live"));
    const example::Image still =
        desktop.settled([](const example::Image& screen) { return harness::measure(screen).area > 200; });
    desktop.send("mousemove 70 50 sleep 0.1 mousemove 80 55");
    CHECK(harness::eventually([&] { return desktop.screen() != still; }));

    desktop.send("key Tab");
    REQUIRE(desktop.title_shows("on the CPU"));
    CHECK(harness::eventually([&] { return !harness::contains(desktop.title(), "not tried"); }));
    CHECK(desktop.quit().output.ends_with("live=300\ngpu_layers=0\n"));
}
