// The functions that <wick/import.hpp> calls.

#include "images/files.hpp"
#include "import_job.hpp"
#include "recognition.hpp"

namespace wick::detail::importing {
namespace {

ImportedText run_reader(const Recognition& file, ImportJob& job) {
    if (!file.refusal.empty()) job.fail(0, file.refusal);
    if (job.has_failed()) return job.finish(file.format, {});
    switch (file.format) {
    case ImportFormat::libgdx: return job.finish(file.format, read_libgdx(file.text, job));
    case ImportFormat::pixi: return job.finish(file.format, read_pixi(file.text, job));
    default: return job.finish(file.format, read_designer(file.text, job));
    }
}

} // namespace

ImportedText text_of_file(const std::filesystem::path& path, const ImportOptions& options, SameLayout) {
    ImportJob job{utf8_of(path), path.has_parent_path() ? path.parent_path() : ".", options};
    return run_reader(recognise_file(path), job);
}

ImportedText text_of_bytes(std::string_view bytes, const std::string& name, const ImportOptions& options,
                           SameLayout) {
    ImportJob job{name, std::nullopt, options};
    return run_reader(recognise(bytes), job);
}

} // namespace wick::detail::importing
