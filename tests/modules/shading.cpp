// Drawing believes what each stock look says that it touches, and skips the rest.

#include "rig.hpp"

namespace {

template <class Look>
wick::Sprite shaded_by(const Look& look, wick::Vec3 velocity, std::uint32_t id) {
    wick::detail::Work work{};
    work.particle = {wick::Vec3{1, 2, 3}, velocity, 0.7f, 1.0f, id};
    wick::BatchSprite sprite{};
    for (std::size_t i = 0; i < wick::lane_count; ++i) wick::detail::set_lane(sprite, i, {});
    const wick::detail::HookInputs inputs{};
    wick::BatchContext context{inputs, 1, work.particle, work};
    look.shade(work.particle, sprite, context);
    return wick::detail::lane(sprite, 0, 0, 0);
}

bool look_alike(const wick::Sprite& a, const wick::Sprite& b) {
    return a.size == b.size && wick::detail::same_bits(a.color, b.color) && a.rotation == b.rotation &&
           a.frame == b.frame;
}

template <class Look>
void check_shading(const Look& look) {
    INFO(wick::detail::type_name<Look>);
    constexpr wick::detail::Shading said = wick::detail::shading_of<Look>;
    const wick::Sprite plain;
    const wick::Sprite s = shaded_by(look, {0.3f, 0, 0}, 1);
    CHECK(said.size == (s.size != plain.size));
    CHECK(said.rgb == (glm::vec3{s.color} != glm::vec3{plain.color}));
    CHECK(said.alpha == (s.color.w != 1));
    CHECK(said.rotation == (s.rotation != 0));
    CHECK(said.frame == (s.frame != 0));
    CHECK(said.motion == (s.position != plain.position || s.velocity != plain.velocity));
    CHECK(said.reads_velocity == !look_alike(s, shaded_by(look, {0.6f, 0, 0}, 1)));
    CHECK(said.reads_id == !look_alike(s, shaded_by(look, {0.3f, 0, 0}, 2)));
}

} // namespace

TEST_CASE("Each stock look touches just what it says") {
    const wick::Gradient fade{glm::vec4{0.5f, 0.5f, 0.5f, 0.5f}, glm::vec4{0, 0, 0, 0}};
    check_shading(wick::Size{2, 3});
    check_shading(wick::Color{{0.5f, 0.5f, 0.5f, 0.5f}});
    check_shading(wick::RandomColor{fade});
    check_shading(wick::Spin{.angle = {1, 2}});
    check_shading(wick::Frame{1, 1000});
    check_shading(wick::Flipbook{.count = 1000, .loop = true, .random_start = true});
    check_shading(wick::SizeOverLife{1, 0});
    check_shading(wick::AlphaOverLife{1, 0});
    check_shading(wick::ColorOverLife{fade});
    check_shading(wick::SizeBySpeed{.curve = {1, 0}});
    check_shading(wick::ColorBySpeed{.gradient = fade});
    check_shading(wick::SizeBetween{{.to = {2, 3}}});
    check_shading(
        wick::ColorBetween{.to = {0.5f, 0.5f, 0.5f, 0.5f}, .to_variation = {0.1f, 0.1f, 0.1f, 0.1f}});
    check_shading(wick::RotationOverLife{{.to = {2, 3}}});
    check_shading(wick::FrameList{.frames = {1, 2}, .clips = 2, .in_turn = true});
}
