#pragma once

#include "../model/session.hpp"
#include "../model/survey.hpp"
#include "../picture/scene.hpp"
#include "dialogs.hpp"

namespace editor {

/// An open effect, and all about how it is being looked at. The editor's parts share it.
class Workbench {
public:
    Workbench(std::unique_ptr<Session> opened, std::uint32_t seed);

    std::unique_ptr<Session> session;
    Transport transport;
    Camera camera;
    Scenery scenery;
    glm::ivec2 pixels{800, 600}; ///< Of the viewport.
    std::size_t layer = 0;       ///< The chosen one.
    std::string status;          ///< What last happened, or could not.

    [[nodiscard]] wick::EffectDocument& document() const { return session->document; }

    /// Follows the document, and lets real time pass.
    void update(double seconds, bool in_haste);
    /// Plays it with another seed or route.
    void retake(std::uint32_t seed, const Route& route, bool in_haste);
    void survey_again();
    void finish_survey();

    /// The last that is complete. It may lag an edit by some frames.
    [[nodiscard]] const Survey& survey() const { return survey_; }
    /// Null until the layer has been surveyed.
    [[nodiscard]] const LayerReport* report(std::size_t index) const;

    /// Changes the preview, as a step that can be undone.
    void edit_preview(const std::string& label, const Json& changes) const;
    /// Moves the camera so that it sees the whole effect.
    void frame_effect();

private:
    void follow_preview();

    Survey survey_;
    std::optional<Survey> next_survey_;
    std::optional<player::Preview> preview_;
    std::uint64_t revision_ = 0;
};

} // namespace editor
