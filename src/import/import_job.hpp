#pragma once

#include "images/textures.hpp"
#include "job.hpp"

#include <wick/import/types.hpp>

namespace wick::detail::importing {

/// Gathers the messages and images of one import.
class ImportJob final : public Job {
public:
    /// `name` starts each message. Images are looked for in `folder`, if there is one. `options` must last.
    ImportJob(std::string name, std::optional<std::filesystem::path> folder, const ImportOptions& options);

    void warn(std::size_t line, const std::string& what) override;
    void fail(std::size_t line, const std::string& why) override;
    [[nodiscard]] bool has_failed() const override { return result_.error.has_value(); }
    Texture texture(const TextureRequest& request) override { return textures_.make(request); }

    /// Ends the job, with the layers that a reader gave.
    ImportedText finish(ImportFormat format, json::Value layers);

private:
    [[nodiscard]] Error message(std::size_t line, const std::string& text) const;

    std::string name_;
    ImportedText result_;
    Textures textures_;
    std::size_t warnings_left_out_ = 0;
};

} // namespace wick::detail::importing
