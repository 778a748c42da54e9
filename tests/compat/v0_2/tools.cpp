#include "expect.hpp"

#include <wick/editing.hpp>
#include <wick/import.hpp>
#if defined(WICK_HAS_IMGUI)
#include <wick/imgui.hpp>
#endif

namespace v0_2 {
namespace {

constexpr std::string_view pixi_file =
    R"({"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "maxParticles": 20, "pos": {"x": 0, "y": 0},
    "speed": {"start": 1, "end": 1}})";

wick::EffectDescription use_import() {
    const wick::ImportOptions options{
        .images = {"spark.png"},
        .image_size = 0,
        .read_image = [](const std::string&) { return std::optional<std::string>{}; },
        .name_image = [](const wick::ImportedImage& image) { return image.name; }};
    const wick::Imported imported = wick::import_bytes(pixi_file, "fire.json", options);
    const wick::ImportedText& as_text = imported;
    expect(as_text.format == wick::ImportFormat::pixi && !as_text.error && !as_text.text.empty(),
           "an import");
    expect(as_text.images.size() == 1 && !as_text.warnings.empty(), "a stand-in for its missing image");
    expect(wick::import_file("no such file", options).format == wick::ImportFormat::unknown,
           "a missing file");
    [[maybe_unused]] const wick::ImportedImage image{
        .name = "a.png", .width = 1, .height = 1, .rgba = {0, 0, 0, 0}};
    [[maybe_unused]] const std::array formats{wick::ImportFormat::wick, wick::ImportFormat::cocos2d,
                                              wick::ImportFormat::starling, wick::ImportFormat::libgdx};
    return imported.description;
}

void use_document(wick::EffectDocument& document) {
    const std::uint64_t revision = document.revision();
    document.set_dragging(true);
    document.edit("Warm", [](wick::EffectDescription& effect) { effect.prewarm = 1; });
    document.set_dragging(false);
    expect(document.revision() > revision && document.is_modified() && document.effect().prewarm() == 1 &&
               !document.error(),
           "an edit");
    expect(document.can_undo() && document.undo_label() == "Warm", "undo");
    document.undo();
    expect(document.can_redo() && document.redo_label() == "Warm", "redo");
    document.redo();
    document.mark_saved();

    document.insert_layers(0, document.copy_layer(0), "Paste");
    document.duplicate_layer(0);
    document.rename_layer(0, "last");
    document.move_layer(0, 2);
    document.remove_layer(0);
    document.set_switches(1, wick::LayerSwitches{.muted = false, .solo = true});
    expect(document.description().layers.at(1).settings.name == "last" && document.is_hidden(0) &&
               document.switches(0) == wick::LayerSwitches{},
           "layers");
    const std::size_t warnings = document.warnings().size();
    document.edit("Glare", [](wick::EffectDescription& effect) {
        effect.layers[1].modules.push_back(wick::Registry{}.make("color"));
        effect.layers[1].modules.back().as<wick::Color>()->color = {200, 30, 30};
    });
    expect(document.warnings().size() == warnings + 1, "a warning");
    wick::World world;
    document.poll(world);
}

void use_file(wick::EffectDocument& document) {
    wick::DocumentFile file{"v0_2_document.json"};
    wick::EffectDescription read;
    expect(!file.save(document) && file.risk() == wick::SaveRisk::none && !file.load(document),
           "a document's file");
    expect(!file.read(read, document.options()) && !file.write(read, document.options()) &&
               read == document.description(),
           "without the document");
    static_assert(wick::SaveRisk::comments != wick::SaveRisk::other_changes);
    expect(file.path().extension() == ".json" && !wick::EffectDocument{document.effect()}.error(),
           "the document of an effect");
}

#if defined(WICK_HAS_IMGUI)
void use_panel(wick::EffectDocument& document) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    unsigned char* pixels = nullptr;
    io.Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
    wick::EffectPanel panel;
    panel.show_texture = [](std::size_t /*layer*/) {};
    panel.why_not_on_gpu = [](const wick::Effect&, std::size_t) { return std::optional<wick::Warning>{}; };
    panel.choose_layer(1);
    ImGui::NewFrame();
    panel.show(document, nullptr);
    ImGui::EndFrame();
    ImGui::DestroyContext();
    expect(panel.layer() == 1, "the panel");
}
#endif

} // namespace

void use_tools() {
    wick::EffectDocument document{use_import(), wick::FileOptions{}};
    use_document(document);
    use_file(document);
#if defined(WICK_HAS_IMGUI)
    use_panel(document);
#endif
}

} // namespace v0_2
