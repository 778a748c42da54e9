#pragma once

#include <wick/import/types.hpp>

#include <set>

namespace convert {

/// The folder of one new effect file. Its images get names that replace nothing there.
class ImageFolder {
public:
    explicit ImageFolder(const std::filesystem::path& effect_file);

    /// The image's own name, or that with a number: the first that is free, or that has the same pixels.
    std::string name_for(const wick::ImportedImage& image);

    /// Whether a name that was given out still needs its file.
    [[nodiscard]] bool lacks(const std::string& name) const { return lacking_.contains(name); }

    /// Makes a new file, and never writes through a link. Returns an error, or nothing.
    [[nodiscard]] std::string write(const wick::ImportedImage& image) const;

private:
    std::filesystem::path folder_;
    std::set<std::string> taken_; ///< In lower case, as some systems compare names.
    std::set<std::string> lacking_;
};

} // namespace convert
