#include "scene.hpp"

#include <glm/matrix.hpp>

namespace editor {
namespace {

/// Ids that are hashes have their top bit set, and a file's own are unlikely to be this.
constexpr std::uint32_t backdrop_id = 0x7fffb0b0;

constexpr const char* behind_shader = R"(
uniform mat4 unproject;
uniform vec3 background;
uniform vec3 target;
uniform vec2 pixels;
uniform float spacing;
uniform float horizon;
uniform bool is_flat;
uniform bool has_backdrop;
uniform bool is_linear;
in vec2 uv;

vec3 seen_at(float depth) {
    vec4 point = unproject * vec4(2.0 * uv - 1.0, depth, 1.0);
    return point.xyz / point.w;
}

// How much of a pixel the lines at whole numbers cover. Lines that crowd together fade.
float lines(vec2 at) {
    vec2 width = max(fwidth(at), 1e-9);
    vec2 cover = (1.0 - min(abs(fract(at + 0.5) - 0.5) / width, 1.0)) * (1.0 - smoothstep(0.03, 0.2, width));
    return max(cover.x, cover.y);
}

void main() {
    vec3 near = seen_at(-1.0), way = seen_at(0.9) - near;
    float along = -near.y / way.y;
    vec2 at = is_flat ? near.xy : (near + way * along).xz;
    vec3 shown = background;

    vec2 size = vec2(textureSize(image, 0));
    vec2 place = (is_flat ? at : vec2(uv.x - 0.5, 0.5 - uv.y) * pixels + fract(pixels / 2.0)) + floor(size / 2.0);
    vec4 picture = texture(image, place / size);
    if (has_backdrop && place == clamp(place, vec2(0.0), size)) shown = picture.rgb + shown * (1.0 - picture.a);

    float fade = is_flat ? 1.0 : step(0.0, along) * (1.0 - smoothstep(0.2, 1.0, distance(at, target.xz) / horizon));
    if (spacing > 0.0) {
        vec3 ink = vec3(dot(shown, vec3(0.33)) < 0.5 ? 1.0 : 0.0);
        vec2 axes = 1.0 - min(abs(at) / max(fwidth(at), 1e-9), 1.0);
        shown = mix(shown, ink, fade * max(0.07 * lines(at / spacing), 0.13 * lines(at / spacing / 10.0)));
        shown = mix(shown, vec3(0.9, 0.35, 0.35), 0.35 * fade * axes.y);
        shown = mix(shown, is_flat ? vec3(0.4, 0.8, 0.4) : vec3(0.35, 0.55, 1.0), 0.35 * fade * axes.x);
    }
    color = vec4(is_linear ? light_for(shown) : shown, 1.0);
}
)";

} // namespace

float grid_spacing(const Camera& camera, glm::ivec2 pixels) {
    const float closest = static_cast<float>(pixels.y) / 40;
    return std::pow(10.0f, std::ceil(std::log10(closest * camera.units_per_pixel(pixels))));
}

Scene::Scene()
    : behind_{example::HdrFrame::whole_viewport_shader,
              {},
              0,
              0,
              (std::string{example::HdrFrame::light_for_shader} + behind_shader).c_str()} {}

void Scene::upload(std::uint32_t id, const std::shared_ptr<const example::Image>& image, bool is_filtered) {
    Uploaded& known = uploaded_[id];
    if (known.image == image && known.is_filtered == is_filtered) return;
    known = {image, is_filtered};
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const bool fits = std::max(image->width, image->height) <= largest;
    renderer_.textures.insert_or_assign(id, example::Texture{fits ? *image : example::soft_dot()});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_filtered ? GL_LINEAR : GL_NEAREST);
    if (!is_filtered) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void Scene::draw_behind(const Camera& camera, glm::ivec2 size, const Scenery& scenery) {
    const example::View view = camera.view(size);
    const glm::mat4 unproject = glm::inverse(view.projection * view.view);
    behind_.begin({}, {.texture = scenery.backdrop ? &renderer_.textures.at(backdrop_id) : nullptr}, view);
    glUniformMatrix4fv(behind_.uniform("unproject"), 1, GL_FALSE, &unproject[0][0]);
    glUniform3fv(behind_.uniform("background"), 1, &scenery.background.x);
    glUniform3fv(behind_.uniform("target"), 1, &camera.orbit.target.x);
    glUniform2f(behind_.uniform("pixels"), static_cast<float>(size.x), static_cast<float>(size.y));
    glUniform1f(behind_.uniform("spacing"), scenery.has_grid ? grid_spacing(camera, size) : 0);
    glUniform1f(behind_.uniform("horizon"), 1.5f * camera.orbit.distance);
    glUniform1i(behind_.uniform("is_flat"), camera.is_flat ? 1 : 0);
    glUniform1i(behind_.uniform("has_backdrop"), scenery.backdrop ? 1 : 0);
    glUniform1i(behind_.uniform("is_linear"), scenery.bloom ? 1 : 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    example::Pipeline::end();
}

void Scene::draw(Canvas& canvas, glm::ivec2 size, Playing& playing, Textures& textures, const Camera& camera,
                 const Scenery& scenery) {
    // An image that nothing else holds will not be asked for again.
    std::erase_if(uploaded_, [&](const auto& entry) {
        return entry.second.image.use_count() == 1 && renderer_.textures.erase(entry.first) > 0;
    });
    for (const wick::Layer& layer : playing.take().effect.layers())
        upload(layer.material.id, textures[layer.settings.texture].image, scenery.is_filtered);
    if (scenery.backdrop) upload(backdrop_id, scenery.backdrop, scenery.is_filtered);

    example::Stage stage;
    if (scenery.bloom) stage.hdr = {.background = scenery.background, .bloom = *scenery.bloom};
    if (scenery.has_grid || scenery.backdrop || scenery.bloom)
        stage.behind = [&] { draw_behind(camera, size, scenery); };
    canvas.draw(size, scenery.background, [&] { renderer_.draw(playing.world(), camera.view(size), stage); });
}

} // namespace editor
