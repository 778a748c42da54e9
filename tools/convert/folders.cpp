#include "folders.hpp"

#include "import/images/files.hpp"
#include "import/images/names.hpp"
#include "import/recognition.hpp"

#include <cstdio>
#include <set>

namespace convert {
namespace {

namespace fs = std::filesystem;
namespace importing = wick::detail::importing;

/// What a folder holds. Paths are relative to it.
struct Survey {
    std::set<fs::path> effects;
    std::size_t others = 0;
    std::size_t unlisted = 0; ///< Folders that could not be read.
};

void survey_file(const fs::path& root, const fs::path& file, Survey& survey) {
    const importing::Recognition found = importing::recognise_file(root / file);
    const std::string extension = importing::lower_case_of(importing::utf8_of(file.extension()));
    // A file with the name of an effect is expected to be one, unless other things share that extension.
    if (found.is_effect || extension == ".p" || extension == ".pex") {
        survey.effects.insert(file);
        return;
    }
    ++survey.others;
    if (found.format != wick::ImportFormat::wick && (extension == ".plist" || extension == ".json"))
        std::fprintf(stderr, "skipped: %s: %s\n", importing::utf8_of(root / file).c_str(),
                     found.refusal.c_str());
}

/// It leaves out hidden files, and follows no link to a folder.
Survey survey_folder(const fs::path& root) {
    Survey survey;
    for (std::vector<fs::path> open(1); !open.empty();) {
        const fs::path folder = std::move(open.back());
        open.pop_back();
        std::error_code code;
        for (fs::directory_iterator at{root / folder, code}; !code && at != fs::directory_iterator{};
             at.increment(code)) {
            const fs::path name = at->path().filename();
            if (importing::utf8_of(name).starts_with('.')) continue;
            std::error_code ignored;
            if (fs::is_directory(at->symlink_status(ignored)))
                open.push_back(folder / name);
            else
                survey_file(root, folder / name, survey);
        }
        if (!code) continue;
        print_problems({importing::utf8_of(root / folder) + ": cannot list the folder: " + code.message()});
        ++survey.unlisted;
    }
    return survey;
}

/// Chooses a name for each output that no other output has, and no input.
class OutputNames {
public:
    OutputNames(const fs::path& in, fs::path out, const std::set<fs::path>& effects) : out_{std::move(out)} {
        for (const fs::path& effect : effects) take(in / effect);
    }

    /// "fire.json", or else "fire.pex.json", or else "fire.pex.wick.json". For "fire.json" the second is left
    /// out.
    fs::path name_for(fs::path effect) {
        if (fs::path plain = (out_ / effect).replace_extension(".json"); take(plain)) return plain;
        if (effect.extension() == ".json") effect.replace_extension(".wick");
        while (!take((out_ / effect) += ".json")) effect += ".wick";
        return (out_ / effect) += ".json";
    }

private:
    bool take(const fs::path& path) {
        std::error_code code;
        const fs::path real = fs::weakly_canonical(path, code);
        return taken_.insert(importing::lower_case_of(importing::utf8_of(code ? path : real))).second;
    }

    fs::path out_;
    std::set<std::string> taken_;
};

} // namespace

bool convert_folder(const fs::path& in, const fs::path& out, const Settings& settings) {
    const Survey survey = survey_folder(in);
    if (survey.effects.empty()) {
        print_problems({importing::utf8_of(in) + ": the folder has no effect to convert"});
        return false;
    }

    OutputNames names{in, out, survey.effects};
    std::size_t done = 0;
    std::size_t warned = 0;
    std::vector<std::string> failed;
    for (const fs::path& effect : survey.effects) {
        const fs::path target = names.name_for(effect);
        std::printf("[%zu/%zu] %s -> %s\n", ++done, survey.effects.size(), importing::utf8_of(effect).c_str(),
                    importing::utf8_of(target).c_str());
        const Outcome outcome = convert_file(in / effect, target, settings);
        print_problems(outcome);
        if (!outcome.error.empty())
            failed.push_back(importing::utf8_of(effect));
        else if (!outcome.warnings.empty())
            ++warned;
    }
    for (const std::string& name : failed) std::printf("failed: %s\n", name.c_str());
    std::printf("%zu converted (%zu with warnings), %zu failed, %s skipped\n", done - failed.size(), warned,
                failed.size(), counted(survey.others, "other file").c_str());
    return failed.empty() && survey.unlisted == 0;
}

} // namespace convert
