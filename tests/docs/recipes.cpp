// Runs the code of docs/recipes.md. With WICK_PICTURES set to a folder, it saves the page's pictures there.

#include "all_recipes.hpp"
#include "common/camera.hpp"
#include "common/offscreen.hpp"
#include "common/render/scene_renderer.hpp"
#include "common/render/vertex_renderer.hpp"
#include "support/catch.hpp"

#include <wick/json.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace {

using wick::World;

constexpr glm::ivec2 picture_size{600, 240};
constexpr float frame = 1.0f / 60;

void run(World& world, int frames) {
    for (; frames > 0; --frames) world.update(frame);
}

std::vector<wick::Sprite> sprites_of(World& world, std::string_view layer) {
    std::vector<wick::Sprite> sprites(world.size());
    std::vector<wick::Run> runs(world.size());
    sprites.resize(world.write(sprites, runs, {}, {.layers = {layer}}).count);
    return sprites;
}

/// Stands in for a game: it loads effects with their textures, and draws.
class Kitchen {
public:
    Kitchen() { present = this; }

    wick::Effect load(const std::string& name) {
        const std::filesystem::path file = "assets/" + name + ".json";
        wick::FileOptions options;
        options.material_id = [&](const std::string& path) {
            const auto id = static_cast<std::uint32_t>(scene.textures.size() + 1);
            scene.textures.emplace(id, example::load_image((file.parent_path() / path).string()));
            return id;
        };
        const wick::Effect effect = wick::load_effect(file, options);
        REQUIRE(!effect.error());
        return effect;
    }

    void draw(std::span<const wick::Vertex> quads, std::span<const wick::Run> quad_runs) {
        for (const wick::Run& run : quad_runs) {
            const auto found = scene.textures.find(run.material.id);
            const example::Texture* texture = found != scene.textures.end() ? &found->second : nullptr;
            quads_.draw_quads(
                quads.subspan(run.first * wick::vertices_per_quad, run.count * wick::vertices_per_quad),
                {texture, run.material.atlas, run.material.blend}, view);
            orders.push_back(run.material.order);
        }
    }

    void draw(World& shown) { draw(vertices, std::span{runs}.first(shown.write(vertices, runs, view).runs)); }

    void draw_block(glm::vec2 middle, glm::vec2 size, std::uint32_t color, float angle = 0) {
        const wick::Sprite block{
            .position = {middle, 0}, .size = size, .color = wick::rgb(color), .rotation = angle};
        std::array<wick::Vertex, wick::vertices_per_quad> corners{};
        wick::write_quads({&block, 1}, corners, {}, view);
        quads_.draw_quads(corners, {}, view);
    }

    void draw_hero(glm::vec2 at) {
        draw_block(at + glm::vec2{0, 8}, {26, 32}, 0x4070d0);
        draw_block(at - glm::vec2{0, 18}, {20, 20}, 0xf0c8a0);
    }

    /// Draws only on one of so many columns of the picture, and shows the world from `left` on there.
    void choose_column(int index, int count, float left = 0) {
        const int width = picture_size.x / count;
        glViewport(index * width, 0, width, picture_size.y);
        view = example::PixelCamera{{width, picture_size.y}}.view();
        if (index > 0) draw_block({0, 120}, {4, 240}, 0x606880);
        view.view = glm::translate(glm::mat4{1}, {-left, 0, 0});
    }

    example::Image shoot(const std::string& name, const std::function<void()>& paint) {
        example::Image image = example::capture(picture_size, [&] {
            choose_column(0, 1);
            draw_block(glm::vec2{picture_size} / 2.0f, picture_size, 0x181c2c);
            paint();
        });
        if (const char* folder = std::getenv("WICK_PICTURES"))
            example::save_png(image, folder + ('/' + name) + ".png");
        return image;
    }

    static inline Kitchen* present = nullptr;

    example::OffscreenContext context;
    example::SceneRenderer scene;
    example::View view;
    std::vector<wick::Vertex> vertices = std::vector<wick::Vertex>(8000);
    std::vector<wick::Run> runs = std::vector<wick::Run>(100);
    std::vector<int> orders; ///< Of the runs that have been drawn.
    World world;

private:
    example::VertexRenderer quads_;
};

constexpr int order_of_characters = 1000;
constexpr std::array<float, 2> left_of_player{0, 2000};

} // namespace

void draw_quads(std::span<const wick::Vertex> vertices, std::span<const wick::Run> runs) {
    Kitchen::present->draw(vertices, runs);
}

void draw_characters() {
    for (const float x : {190.0f, 410.0f}) Kitchen::present->draw_hero({x, 110});
    Kitchen::present->orders.push_back(order_of_characters);
}

void draw_half(int player, std::span<const wick::Vertex> vertices, std::span<const wick::Run> runs) {
    const float left = left_of_player.at(static_cast<std::size_t>(player));
    Kitchen::present->choose_column(player, 2, left);
    Kitchen::present->draw(vertices, runs);
    Kitchen::present->draw_hero({left + 150, 150});
}

TEST_CASE_METHOD(Kitchen, "A muzzle flash") {
    const wick::Effect effect = load("arena/gun");
    const std::array<glm::vec3, 3> poses{{{90, 160, -0.6f}, {270, 120, 0}, {500, 90, 2.5f}}};
    for (const glm::vec3 pose : poses) {
        Gun gun;
        gun.equip(world, effect);
        gun.aim(world, pose, pose.z);
        gun.fire(world);
    }
    world.update(0.03f);
    const std::vector<wick::Sprite> flashes = sprites_of(world, "flash");
    REQUIRE(flashes.size() == 3);
    CHECK(flashes[2].position.y == Approx(90 + 30 * std::sin(2.5)));
    shoot("muzzle_flash", [&] {
        for (const glm::vec3 pose : poses) {
            draw_hero(pose);
            draw_block(glm::vec2{pose} + 16.0f * glm::vec2{std::cos(pose.z), std::sin(pose.z)}, {30, 8},
                       0xa0a8b8, pose.z);
        }
        draw(world);
    });
}

TEST_CASE_METHOD(Kitchen, "Facing left and right") {
    const wick::Effect slash = load("arena/slash");
    swing(world, slash, {210, 120}, true);
    swing(world, slash, {390, 120}, false);
    run(world, 7);
    for (const wick::Sprite& glint : sprites_of(world, "glints"))
        CHECK(std::abs(glint.position.x - 300) > 90 + 48);
    shoot("facing", [&] {
        for (const float x : {210.0f, 390.0f}) draw_hero({x, 120});
        draw(world);
    });
}

TEST_CASE_METHOD(Kitchen, "Behind and in front of sprites") {
    const wick::Effect splat = load("arena/splat");
    for (const float x : {190.0f, 410.0f}) world.play(splat, {.position = {x, 100}, .scale = 1.6f});
    run(world, 14);
    shoot("order", [&] {
        draw_block({300, 120}, {600, 240}, 0x707890);
        draw_scene(world, view, vertices, runs);
    });
    REQUIRE(orders.size() > 2);
    CHECK((orders[0] == -3 && orders[1] == order_of_characters && orders[2] == 0));
}

TEST_CASE_METHOD(Kitchen, "A beam") {
    const wick::Handle beam = world.play(load("dungeon/beam"));
    aim_beam(world, beam, {-3, 0.6f, 0}, {3, -0.8f, 0});
    run(world, 60);
    const std::vector<wick::Sprite> lights = sprites_of(world, "lights");
    CHECK(std::any_of(lights.begin(), lights.end(), [](const wick::Sprite& s) {
        return glm::distance(s.position, {3, -0.8f, 0}) < 1e-4f;
    }));
    shoot("beam", [&] {
        scene.draw(world, example::OrbitCamera{.distance = 4.6f}.view(picture_size),
                   {.hdr = example::HdrFrame::Look{.background = {0.1f, 0.12f, 0.2f}, .bloom = 1}});
    });
}

TEST_CASE_METHOD(Kitchen, "Coins that fly to the score") {
    const wick::Handle purse = world.play(load("arena/coins"), {.keep = true});
    drop_loot(world, purse, {110, 170});
    std::uint32_t score = 0;
    for (int i = 0; i < 120; ++i) {
        world.update(frame);
        score += collect(world, purse, {550, 40});
        if (i == 68) shoot("coins", [&] { draw(world); });
    }
    CHECK(score == 50 + 11 * 10);
}

TEST_CASE_METHOD(Kitchen, "A tile map") {
    const std::vector<std::string> level{"###############", "#        #    #", "#             #",
                                         "#   ##      ###", "#             #", "###############"};
    add_walls(world, level);
    const wick::Handle gun = world.play(load("arena/gun"), {.keep = true});
    world[gun].layer("sparks").burst(100, {.position = {200, 90}, .direction = {1, 0.3f}, .scale = 2});
    world[gun].layer("sparks").burst(100, {.position = {430, 150}, .direction = {0.3f, -1}, .scale = 2});
    run(world, 11);
    const std::vector<wick::Sprite> sparks = sprites_of(world, "sparks");
    CHECK(sparks.size() == 200);
    for (const wick::Sprite& spark : sparks)
        CHECK(level.at(static_cast<std::size_t>(spark.position.y / 40))
                  .at(static_cast<std::size_t>(spark.position.x / 40)) == ' ');
    shoot("tile_map", [&] {
        draw(world);
        for (std::size_t y = 0; y < level.size(); ++y)
            for (std::size_t x = 0; x < level[y].size(); ++x)
                if (level[y][x] == '#') draw_block(glm::vec2{x, y} * 40.0f + 20.0f, {39, 39}, 0x485068);
    });
}

TEST_CASE_METHOD(Kitchen, "Pausing") {
    Worlds worlds;
    worlds.game.play(load("effects/impact"), {.position = {150, 120}});
    worlds.menu.play(load("arena/brazier"), {.position = {450, 200}, .scale = 1.5f});
    for (int i = 0; i < 60; ++i) worlds.update(frame, i >= 6);
    CHECK(worlds.game.time() == Approx(0.1));
    CHECK(worlds.menu.time() == Approx(1));
    shoot("pausing", [&] {
        draw(worlds.game);
        for (const float x : {284.0f, 316.0f}) draw_block({x, 120}, {18, 70}, 0xe0e4f0);
        draw(worlds.menu);
    });
}

TEST_CASE_METHOD(Kitchen, "Split screen") {
    const wick::Effect fire = load("arena/brazier");
    for (const float x : {70.0f, 1000.0f, 2060.0f, 2240.0f})
        world.play(fire, {.position = {x, 150}, .reach = 200});
    const auto view_from = [](float left) {
        return wick::View{glm::vec2{left, 0}, glm::vec2{left + 300, 240}};
    };
    shoot("split_screen", [&] {
        run_split_screen(world, frame, {view_from(left_of_player[0]), view_from(left_of_player[1])}, vertices,
                         runs);
    });
    CHECK(world.stats().asleep == 1);
}

TEST_CASE_METHOD(Kitchen, "A quality setting") {
    const wick::Effect confetti = load("effects/confetti");
    std::vector<double> counts;
    shoot("quality", [&] {
        for (const Detail detail : {Detail::low, Detail::medium, Detail::high}) {
            World thinned;
            set_detail(thinned, detail);
            thinned.play(confetti, {.position = {100, 215}, .scale = 0.5f});
            run(thinned, 18);
            choose_column(static_cast<int>(detail), 3);
            draw(thinned);
            counts.push_back(static_cast<double>(thinned.size()));
        }
    });
    CHECK(counts.at(0) / counts.at(2) == Approx(0.2).margin(0.1));
    CHECK(counts.at(1) / counts.at(2) == Approx(0.5).margin(0.1));
}

TEST_CASE_METHOD(Kitchen, "Unloading a level") {
    const std::vector<std::string> level;
    const wick::InfluenceHandle walls = add_walls(world, level);
    const wick::Effect fire = load("arena/brazier");
    const wick::Effect rain = load("arena/rain");
    const wick::Handle old = world.play(fire, {.position = {80, 150}});
    world.play(fire, {.position = {220, 150}});
    run(world, 1);
    shoot("unloading", [&] {
        choose_column(0, 2);
        draw(world);
        change_level(world, walls, {&rain, 1});
        CHECK((!world[old] && world.size() == 0));
        world.play(rain, {.position = {150, 120}, .scale = 0.6f});
        run(world, 40);
        choose_column(1, 2);
        draw(world);
    });
}

TEST_CASE_METHOD(Kitchen, "A saved game") {
    const std::vector<wick::Effect> effects{load("arena/brazier"), load("effects/impact")};
    world.play(effects[0], {.position = {60, 170}});
    run(world, 100);
    world.play(effects[1], {.position = {190, 110}});
    run(world, 6);
    World loaded;
    load_effects(loaded, effects, save_effects(world, effects));
    const example::Image picture = shoot("saved_game", [&] {
        choose_column(0, 2);
        draw(world);
        choose_column(1, 2);
        draw(loaded);
    });
    CHECK(loaded.size() == world.size());
    CHECK(picture.at(190, 110).r > 100);
    CHECK(picture.at(490, 110).r == Approx(picture.at(190, 110).r).margin(2));
}
