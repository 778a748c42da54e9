// What a save does to the file system.

#include "harness/harness.hpp"
#include "support/catch.hpp"

#include <wick/io/files.hpp>

namespace writing_files {
namespace {

namespace fs = std::filesystem;

struct Folder : harness::TemporaryFolder {
    wick::Effect effect = harness::parse(harness::with_layer(""));
    std::string text = harness::saved(effect);
    fs::path file = path / "effect.json";

    Folder() {
        harness::write_text(file, "a text that is much longer than the one that will be saved in its place");
    }

    [[nodiscard]] std::string save(const fs::path& to) const {
        return wick::save_effect(effect, to, harness::stock()).value_or(wick::Error{"saved"}).message;
    }

    [[nodiscard]] std::ptrdiff_t entries() const {
        return std::distance(fs::recursive_directory_iterator{path}, {});
    }
};

/// A system that refuses a number of renames.
struct Busy {
    static inline int refusals = 0;
    static inline int attempts = 0;
    static inline std::errc reason{};
    static inline std::chrono::milliseconds waited{};

    static bool write(const fs::path& path, int count, std::errc why) {
        refusals = count;
        reason = why;
        attempts = 0;
        waited = {};
        const auto rename = [](const fs::path& from, const fs::path& to, std::error_code& code) {
            if (attempts++ < refusals)
                code = std::make_error_code(reason);
            else
                fs::rename(from, to, code);
        };
        return !wick::detail::json::write_file(
            path, "new", {rename, [](std::chrono::milliseconds time) { waited += time; }});
    }
};

} // namespace

TEST_CASE_METHOD(Folder, "A read-only file is refused, also for a user who could replace it") {
    harness::write_text(file, "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::group_read);
    CHECK(save(file) == file.string() + ": cannot write the file: it is read-only");
#ifndef _WIN32
    fs::create_symlink("effect.json", path / "link.json");
    CHECK(save(path / "link.json").ends_with("it is read-only"));
    fs::remove(path / "link.json");
#endif
    CHECK(harness::read_text(file) == "old");
    CHECK(entries() == 1);
    fs::permissions(file, fs::perms::owner_write, fs::perm_options::add);
    CHECK(save(file) == "saved");
}

TEST_CASE_METHOD(Folder, "Every name of a file with hard links gets the new text") {
    fs::create_hard_link(file, path / "other.json");
    CHECK(save(file) == "saved");
    CHECK(harness::read_text(path / "other.json") == text);
    CHECK(fs::equivalent(file, path / "other.json"));
    CHECK(entries() == 2);
}

#ifndef _WIN32
TEST_CASE_METHOD(Folder, "Symbolic links stay links, in chains and when they lead to no file yet") {
    if (GENERATE(false, true)) fs::remove(file);
    // The second link is relative to the folder that it really is in, not to the link to that folder.
    fs::create_directories(path / "deep" / "er");
    fs::create_directory_symlink("deep/er", path / "short");
    fs::create_symlink("../../effect.json", path / "deep" / "er" / "second.json");
    fs::create_symlink(path / "short" / "second.json", path / "first.json");
    CHECK(save(path / "first.json") == "saved");
    CHECK(harness::read_text(file) == text);
    CHECK(fs::is_symlink(path / "first.json"));
    CHECK(fs::is_symlink(path / "deep" / "er" / "second.json"));
    CHECK(entries() == 6);
}

TEST_CASE_METHOD(Folder, "Links that lead nowhere are refused, and stay as they are") {
    fs::create_symlink("b.json", path / "a.json");
    fs::create_symlink("a.json", path / "b.json");
    fs::create_symlink("no/effect.json", path / "c.json");
    CHECK(save(path / "a.json")
              .ends_with(std::make_error_code(std::errc::too_many_symbolic_link_levels).message()));
    CHECK(save(path / "c.json")
              .ends_with(std::make_error_code(std::errc::no_such_file_or_directory).message()));
    CHECK((fs::is_symlink(path / "a.json") && fs::is_symlink(path / "b.json") &&
           fs::is_symlink(path / "c.json")));
    CHECK(entries() == 4);
}

TEST_CASE_METHOD(Folder, "A file may have the longest name that the system allows") {
    CHECK(save(path / (std::string(250, 'x') + ".json")) == "saved");
}
#endif

TEST_CASE_METHOD(Folder, "A rename that is refused for a moment is tried again, for half a second") {
    harness::write_text(file, "old");
    CHECK_FALSE(Busy::write(file, 1000, std::errc::permission_denied));
    CHECK(Busy::waited.count() == 511); // 1 + 2 + ... + 256
    CHECK_FALSE(Busy::write(file, 1, std::errc::read_only_file_system));
    CHECK(Busy::attempts == 1);
    CHECK(harness::read_text(file) == "old");

    CHECK(Busy::write(file, 3, std::errc::permission_denied));
    CHECK(Busy::waited.count() == 1 + 2 + 4);
    CHECK(harness::read_text(file) == "new");
    CHECK(entries() == 1);
}

} // namespace writing_files
