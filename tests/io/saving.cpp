#include "harness/stock_headers.hpp"
#include "support/catch.hpp"

#include <wick/io/parse.hpp>

#include <set>

namespace {

/// Moves each field off its default, to values that have no short decimal form.
struct Scrambler final : wick::Fields {
    float next = 0.9f;

    float draw() { return next *= 0.937f; } // Falling, so that an inner radius stays within its radius.
    glm::vec4 draw_color() { return {draw(), draw(), draw(), draw()}; }

    void operator()(bool& value, const wick::Field& /*field*/) override { value = !value; }
    void operator()(int& value, const wick::Field& /*field*/) override { value += 3; }
    void operator()(float& value, const wick::Field& /*field*/) override { value = draw(); }
    void operator()(wick::Range& value, const wick::Field& /*field*/) override {
        value = {draw() / 2, draw()};
    }
    void operator()(wick::Vec3& value, const wick::Field& /*field*/) override {
        value = {draw(), draw(), draw()};
    }
    void operator()(glm::vec4& value, const wick::Field& /*field*/) override { value = draw_color(); }
    void operator()(wick::Curve& value, const wick::Field& /*field*/) override {
        value = wick::Curve({{draw() / 2, draw()}, {1, draw()}}, wick::Ease::out_back);
    }
    void operator()(wick::Gradient& value, const wick::Field& /*field*/) override {
        value = wick::Gradient(draw_color(), wick::rgb(0x123456, 0.2f));
    }
    void visit_list(std::vector<int>& value, const wick::Field& /*field*/) override { value = {3, 1, 3}; }
    void visit_polyline(wick::Polyline& value, const wick::Field& /*field*/) override {
        value = wick::Polyline(
            std::array<wick::Polyline::Strip, 2>{{{{draw(), 0}, {0, draw(), 1}}, {{draw(), 2}}}});
    }
    void operator()(wick::Mesh& value, const wick::Field& /*field*/) override {
        value = wick::Mesh{std::array<glm::vec3, 3>{{{draw(), 0, 0}, {0, draw(), 0}, {0, 0, draw()}}},
                           std::array<std::uint32_t, 3>{2, 0, 1}};
    }
};

/// Every number in a program's modules, found without the writer.
struct Flattener final : wick::detail::TypedFields<Flattener>, wick::detail::ModuleVisitor {
    std::vector<float> numbers;

    void operator()(const wick::detail::ModuleRef& module) override { module.describe(module.value, *this); }
    using TypedFields::operator();

    template <class T>
    void visit(const T& value, const wick::Field& /*field*/) {
        add(value);
    }

    template <wick::detail::Number T>
    void add(T value) {
        numbers.push_back(static_cast<float>(value));
    }
    void add(wick::detail::Choice choice) { add(choice.index); }
    void add(const std::string& text) {
        for (const char c : text) add(c);
    }
    void add(wick::Range value) { numbers.insert(numbers.end(), {value.min, value.max}); }
    void add(wick::Vec3 value) { numbers.insert(numbers.end(), {value.x, value.y, value.z}); }
    void add(const glm::vec4& value) { numbers.insert(numbers.end(), {value.x, value.y, value.z, value.w}); }

    template <class T>
    void add(const wick::BasicCurve<T>& curve) {
        add(static_cast<int>(curve.ease()));
        for (const auto& key : curve.keys()) {
            add(key.t);
            add(key.value);
        }
    }

    void add(const std::vector<int>& list) {
        for (const int one : list) add(one);
    }

    void add(const wick::Polyline& line) {
        for (const wick::Polyline::Strip& strip : line.strips()) {
            add(strip.size());
            for (const wick::Vec3 point : strip) add(point);
        }
    }

    void add(const wick::Mesh& mesh) {
        for (const glm::vec3& vertex : mesh.vertices()) add(wick::Vec3{vertex});
        for (const std::uint32_t index : mesh.indices()) add(index);
    }
};

std::vector<float> numbers_in(const wick::Effect& effect) {
    REQUIRE(harness::message_of(effect) == "no error");
    Flattener flattener;
    effect.layers()[0].program->list(flattener);
    return flattener.numbers;
}

std::vector<wick::Layer> one_layer() { return {harness::parse(harness::with_layer("")).layers()[0]}; }

} // namespace

TEST_CASE("Every stock module is registered, and keeps the value of every field through a save") {
    std::set<std::string> declared;
    for (const harness::DeclaredModule& module : harness::declared_modules())
        declared.insert(wick::detail::snake_case(module.name));
    std::set<std::string> registered;
    for (const std::string_view name : harness::stock().registry.names()) {
        INFO(name);
        wick::ModuleDescription module = harness::stock().registry.make(name);
        registered.emplace(name);
        CHECK(name == wick::detail::snake_case(wick::detail::ModuleAccess::module_of(module).ref().name));
        Scrambler scrambler;
        module.describe(scrambler);
        const wick::Effect effect = wick::build_effect({.layers = {{.modules = {module}}}}, harness::stock());
        const wick::Effect loaded = harness::parse(harness::saved(effect));
        CHECK(numbers_in(loaded) == numbers_in(effect));
        harness::play(loaded, 2, 0.5f);
    }
    CHECK(registered == declared);
}

TEST_CASE("A module is saved in its shortest form, without its defaults") {
    const auto check = [](std::string_view given, const std::string& expected) {
        CHECK(harness::saved(harness::parse(harness::with_modules(given))) ==
              "{\n  \"version\": 1,\n  \"layers\": [\n    {\n      \"modules\": [\n        " + expected +
                  "\n      ]\n    }\n  ]\n}\n");
    };
    check(R"({"rate": {"per_second": 2e2, "delay": 0, "duration": "forever"}})", R"({"rate": 200})");
    check(R"({"rate": {"per_second": 10, "delay": 0.10}})", R"({"rate": {"delay": 0.1}})");
    check(R"({"sphere": 1})", R"({"sphere": {}})");
    check(R"({"lifespan": [1e30, 1e35]})", R"({"lifespan": "forever"})");
    check(R"({"color": [1, 0.2, 0, 1]})", R"({"color": "#ff3300"})");
    check(R"({"color": [2, 0.5, 0, 1]})", R"({"color": [2, 0.5, 0]})");
    check(R"({"size_over_life": [[0, 0], [0.5, 2], [1, 0]]})", R"({"size_over_life": [0, 2, 0]})");
    check(R"({"color_over_life": [[0, "#f00"], "in_quad"]})",
          R"({"color_over_life": [[0, "#ff0000"], "in_quad"]})");
}

TEST_CASE("A float is saved in the shortest form that reads back exactly") {
    namespace json = wick::detail::json;
    for (const std::string text : {"0", "-0.0", "0.1", "-9.8", "0.0001", "1e-5", "100000", "1e6", "1.5e9",
                                   "123.456", "3.1415927", "1e-45", "3.4028235e38"})
        CHECK(json::number(std::strtof(text.c_str(), nullptr)).text == text);

    std::vector<std::string> wrong;
    for (std::uint32_t bits = 1; bits < 0x7f800000U; bits += 200'003) {
        const auto value = wick::detail::bit_cast<float>(bits);
        json::Value read;
        if (json::Parser::parse(json::number(value).text, read) || static_cast<float>(read.number) != value)
            wrong.push_back(json::number(value).text);
    }
    CHECK(wrong.empty());
}

TEST_CASE("The schema's path and the preview survive, whatever the preview holds") {
    const std::string kept =
        R"({"$schema": "s.json", "preview": {"z": [1.50, 1e-400, 18446744073709551615, null], "a": {"\n": true}}})";
    const wick::Effect effect = harness::parse(R"({"layers": [{}], "version": 1, )" + kept.substr(1));
    CHECK(effect.metadata() == kept);
    CHECK(harness::parse(harness::saved(effect)).metadata() == kept);
    CHECK(harness::parse(harness::with_layer("")).metadata().empty());
}

TEST_CASE("Long lists are wrapped") {
    std::string vertices = "[0, 0], [1, 0], [0, 1]";
    for (int i = 0; i < 5; ++i) vertices += ", " + vertices;
    const wick::Effect effect = harness::parse(
        harness::with_modules(R"({"mesh_surface": {"mesh": {"vertices": [)" + vertices + "]}}}"));
    const std::string text = harness::saved(effect);
    CHECK(numbers_in(harness::parse(text)) == numbers_in(effect));
    std::istringstream lines{text};
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) CHECK(line.size() <= 110);
    CHECK(count < 48); // 96 vertices, several to a line.
}

TEST_CASE("What could not be loaded again is not saved") {
    CHECK(harness::saved(wick::Effect{wick::Error{"lost"}}) == "the effect has an error: lost");
    CHECK(harness::saved(wick::Effect{one_layer(), "notes"}) ==
          "the effect's metadata must be empty or a JSON object");
    std::vector<wick::Layer> layers = one_layer();
    layers[0].settings.capacity = 5'000'000;
    CHECK(harness::saved(wick::Effect{layers}) ==
          "the saved effect would not load: line 4: layers[0].capacity is 5000000; it must be a whole number "
          "from 1 to 4194304");
}

TEST_CASE("Saving replaces a file whole, or leaves it alone") {
    namespace fs = std::filesystem;
    const harness::TemporaryFolder folder;
    const fs::path path = folder.path / "effect.json";
    const wick::Effect effect{one_layer()};
    harness::write_text(path, "old");
    CHECK(wick::save_effect(wick::Effect{}, path, harness::stock()));
    CHECK(harness::read_text(path) == "old");
    CHECK_FALSE(wick::save_effect(effect, path, harness::stock()));
    CHECK(harness::read_text(path) == harness::saved(effect));

    const std::string message =
        wick::save_effect(effect, folder.path / "no" / "effect.json", harness::stock())
            .value_or(wick::Error{})
            .message;
    CHECK(message.find("effect.json: cannot write the file: ") != std::string::npos);
    CHECK(std::distance(fs::directory_iterator{folder.path}, {}) == 1);

#ifndef _WIN32
    harness::write_text(path, "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("effect.json", folder.path / "link.json");
    CHECK_FALSE(wick::save_effect(effect, folder.path / "link.json", harness::stock()));
    CHECK(harness::read_text(path) == harness::saved(effect));
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
#endif
}
