#include "texture_pane.hpp"

#include "../model/starters.hpp"

namespace editor {
namespace {

example::Image over_checks(example::Image image) {
    constexpr int largest = 512;
    const int stride = (std::max(image.width, image.height) + largest - 1) / largest;
    example::Image shown{(image.width + stride - 1) / stride, (image.height + stride - 1) / stride};
    const int check = std::max(std::max(shown.width, shown.height) / 16, 1);
    for (int y = 0; y < shown.height; ++y) {
        for (int x = 0; x < shown.width; ++x) {
            const example::Pixel p = image.at(x * stride, y * stride);
            const int ground = (x / check + y / check) % 2 == 0 ? 44 : 58;
            const auto mixed = [&](int value) {
                return static_cast<std::uint8_t>((value * p.a + ground * (255 - p.a)) / 255);
            };
            shown.at(x, y) = {mixed(p.r), mixed(p.g), mixed(p.b), 255};
        }
    }
    return shown;
}

} // namespace

bool TexturePane::show_swatch(const std::string& name, const std::shared_ptr<const example::Image>& image,
                              const wick::Atlas& atlas, float side) {
    auto swatch = std::find_if(swatches_.begin(), swatches_.end(),
                               [&](const Swatch& one) { return one.image.lock() == image; });
    if (swatch == swatches_.end())
        swatch = swatches_.insert(swatch, {image, example::Texture{over_checks(*image)}});

    const bool is_clicked = ImGui::InvisibleButton(name.c_str(), {side, side});
    WICK_NOTE_WIDGET(name);
    const glm::vec2 whole{image->width, image->height};
    const glm::vec2 size = whole * side / std::max(whole.x, whole.y);
    const glm::vec2 corner = vector_of(ImGui::GetItemRectMin()) + (side - size) / 2.0f;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                       ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    list.AddImage(texture_id(swatch->texture.id()), point_of(corner), point_of(corner + size));
    for (const int axis : {0, 1}) {
        const int cells = axis == 0 ? atlas.columns : atlas.rows;
        for (int i = 1; i < cells && cells <= 64; ++i) {
            glm::vec2 from = corner;
            glm::vec2 to = corner + size;
            from[axis] = to[axis] =
                corner[axis] + size[axis] * static_cast<float>(i) / static_cast<float>(cells);
            list.AddLine(point_of(from), point_of(to), IM_COL32(110, 200, 255, 140));
        }
    }
    if (ImGui::IsItemHovered()) list.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), accent_color);
    return is_clicked;
}

void TexturePane::show_stock(Workbench& bench, std::size_t layer) {
    if (!ImGui::BeginPopup("stock")) return;
    gui::hint("Saving copies it beside the effect.");
    for (std::size_t i = 0; i < stock_.size(); ++i) {
        const Textures::Entry& entry = bench.session->textures[stock_[i].settings.texture];
        const std::string name = text_of(entry.file.filename());
        if (i % 4 != 0) gui::beside();
        if (show_swatch(name, entry.image, stock_[i].material.atlas, em(5.5f))) {
            bench.document().edit("Choose a texture", [&](wick::EffectDescription& effect) {
                take_texture(effect.layers[layer], stock_[i]);
            });
            ImGui::CloseCurrentPopup();
        }
        gui::tooltip(name);
    }
    ImGui::EndPopup();
}

void TexturePane::show(Workbench& bench, std::size_t layer) {
    std::erase_if(swatches_, [](const Swatch& one) { return one.image.expired(); });
    Session& session = *bench.session;
    const wick::LayerDescription described = session.document.description().layers[layer];
    const std::string& texture = described.settings.texture;
    const Textures::Entry entry = session.textures[texture];
    const wick::Atlas& atlas = described.material.atlas;
    bool offers_stock = show_swatch("texture", entry.image, atlas, em(8.5f));
    ImGui::SameLine();
    ImGui::BeginGroup();
    gui::wrapped(texture.empty() ? "No texture: a soft dot here." : session.spelling_of(texture),
                 ImGui::GetColorU32(ImGuiCol_Text));
    gui::tooltip(text_of(entry.file));
    if (!entry.fault.empty()) {
        gui::wrapped(entry.fault + '.', gui::error_color);
    } else if (!texture.empty()) {
        const int frames = std::clamp(atlas.columns, 1, 4096) * std::clamp(atlas.rows, 1, 4096);
        gui::hint(std::to_string(entry.image->width) + " \xc3\x97 " + std::to_string(entry.image->height) +
                  (frames > 1 ? ", in " + std::to_string(frames) + " frames" : ""));
    }
    offers_stock |= gui::button("Stock", "The textures of the starter effects.", !stock_.empty());
    gui::beside();
    if (entry.fault.empty() &&
        gui::button("Browse", "A PNG or JPEG file. You can also drop one on the window."))
        pick_image({}, [&session, layer](const Path& image) { session.set_texture(layer, image); });
    if (!entry.fault.empty() &&
        gui::button("Relink", "Finds it anew for every layer, with any others that lie beside it."))
        pick_image(entry.file, [&session, texture](const Path& image) { session.relink(texture, image); });
    gui::beside();
    if (gui::button("None", {}, !texture.empty())) session.set_texture(layer, {});
    ImGui::EndGroup();
    if (offers_stock) ImGui::OpenPopup("stock");
    show_stock(bench, layer);
}

} // namespace editor
