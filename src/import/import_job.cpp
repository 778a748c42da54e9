#include "import_job.hpp"

#include "limits.hpp"

#include <utility>

namespace wick::detail::importing {

ImportJob::ImportJob(std::string name, std::optional<std::filesystem::path> folder,
                     const ImportOptions& options)
    : name_{std::move(name)}, textures_{*this, name_, std::move(folder), options} {
    if (options.image_size < 0 || options.image_size > limits::image_side)
        fail(0, "the image size is " + std::to_string(options.image_size) + "; it must be from 1 to " +
                    std::to_string(limits::image_side) + ", or 0 to read the images");
}

Error ImportJob::message(std::size_t line, const std::string& text) const {
    return located({on_one_line(text), "", line}, name_);
}

void ImportJob::warn(std::size_t line, const std::string& what) {
    Warning warning = message(line, what);
    for (const Warning& earlier : result_.warnings)
        if (earlier.message == warning.message) return;
    if (result_.warnings.size() < limits::warnings)
        result_.warnings.push_back(std::move(warning));
    else
        ++warnings_left_out_;
}

void ImportJob::fail(std::size_t line, const std::string& why) {
    if (!has_failed()) result_.error = message(line, why);
}

ImportedText ImportJob::finish(ImportFormat format, json::Value layers) {
    result_.format = format;
    if (layers.items.empty()) fail(0, "the file has no emitter");
    if (has_failed()) return std::move(result_);

    result_.images = textures_.finish();
    if (warnings_left_out_ > 0)
        result_.warnings.push_back(
            message(0, "there are " + std::to_string(warnings_left_out_) + " more warnings"));

    // Grey shows dark smoke as well as light.
    json::Value preview = json::object();
    preview.add("flat", json::boolean(true)).add("background", json::string("#282c34"));
    json::Value document = json::object();
    document.add("version", json::whole(1))
        .add("preview", std::move(preview))
        .add("layers", std::move(layers));
    result_.text = json::Layout::of(document);
    return std::move(result_);
}

} // namespace wick::detail::importing
