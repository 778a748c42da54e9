#include "commands.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace wick::detail {

Commands::Commands(const GpuSettings& given) : settings{given} {
    commands_.reserve(256);
    words_.reserve(1U << 16);
}

const Commands::Variant& Commands::find_variant(const Tape& tape, ShaderShape shape, const Variant*& known) {
    const auto fits = [&](const Variant& variant) {
        return variant.shader->shape == shape && variant.nodes.size() == tape.nodes.size() &&
               std::memcmp(variant.nodes.data(), tape.nodes.data(), tape.nodes.size() * sizeof(Node)) == 0;
    };
    if (known != nullptr && fits(*known)) return *known;
    if (const auto found = std::find_if(variants_.begin(), variants_.end(), fits); found != variants_.end())
        return *(known = &*found);

    // Tapes that differ only in what no output needs give the same text.
    const ShaderText text = write_glsl(tape, shape, settings.glsl);
    auto shader = std::find_if(shaders_.begin(), shaders_.end(),
                               [&](const Shader& one) { return one.text.source == text.source; });
    Shader& own =
        shader != shaders_.end()
            ? *shader
            : shaders_.emplace_back(Shader{static_cast<std::uint32_t>(shaders_.size() + 1), shape, text});
    return *(known = &variants_.emplace_back(Variant{tape.nodes, text.values, &own}));
}

std::string Commands::fault_of(const Shader& shader) const {
    const std::uint32_t most_attributes =
        settings.glsl == Glsl::es_300 ? 15 : 16; // WebGL has no stride of 256.
    if (!shader.failure.empty()) return "its shader did not compile: " + shader.failure;
    if (const std::uint32_t vectors = most(shader.shape.inputs, shader.shape.outputs);
        vectors > most_attributes)
        return "a particle takes " + std::to_string(vectors * vector_words) +
               " words, and a shader can read " + std::to_string(most_attributes * vector_words);
    if (const std::size_t bytes = shader.text.block_words() * sizeof(std::uint32_t);
        bytes > settings.max_uniform_bytes)
        return "its shader needs " + std::to_string(bytes) + " bytes of uniform values, and this GPU has " +
               std::to_string(settings.max_uniform_bytes);
    return {};
}

void Commands::make_shader(Shader& shader, bool loading) {
    if (shader.is_made) return;
    commands_.emplace_back(MakeShader{&shader});
    shader.is_made = true;
    ++stats.shaders;
    stats.shaders_in_play += loading ? 0 : 1;
}

std::uint32_t Commands::make_buffer(std::size_t bytes) {
    auto place = std::find(buffers_.begin(), buffers_.end(), BufferState::free);
    if (place == buffers_.end()) place = buffers_.insert(place, BufferState::free);
    const auto id = static_cast<std::uint32_t>(place - buffers_.begin() + 1);
    commands_.emplace_back(MakeBuffer{id, bytes});
    *place = BufferState::used;
    return id;
}

void Commands::free_buffer(std::uint32_t id) { commands_.emplace_back(FreeBuffer{id}); }

std::span<std::uint32_t> Commands::stage(std::size_t words) {
    const std::size_t end = used_words_ + words;
    if (words_.size() < end) words_.resize(end);
    return std::span{words_}.subspan(std::exchange(used_words_, end), words);
}

std::span<std::uint32_t> Commands::upload(std::uint32_t buffer, std::size_t first_word, std::size_t words) {
    const std::span<std::uint32_t> room = stage(words);
    commands_.emplace_back(Upload{buffer, first_word, words});
    stats.bytes_sent += room.size_bytes();
    return room;
}

void Commands::fill_block(const Variant& variant, const Tape& tape, std::span<std::uint32_t> block) {
    for (std::size_t i = 0; i < variant.values.size(); ++i)
        block[vector_words + i] = tape.values[variant.values[i]];
    stats.bytes_sent += block.size_bytes();
}

void Commands::add_pass(const Variant& variant, const Tape& tape, GpuPass pass) {
    const std::span<std::uint32_t> block = stage(variant.shader->text.block_words());
    std::fill(block.begin(), block.end(), 0);
    const auto& [older, newer] = pass.ranges;
    std::copy_n(std::array{older.first, older.count, newer.first, newer.count}.begin(), vector_words,
                block.begin());
    fill_block(variant, tape, block);
    const std::uint32_t groups = (older.count + newer.count + group_threads - 1) / group_threads;
    pass.shader = variant.shader->id;
    pass.groups = {least(groups, row_groups), (groups + row_groups - 1) / row_groups};
    commands_.emplace_back(Rewrite{pass, block.size()});
}

/// It leaves out whatever needs a shader or a buffer that has failed.
struct Commands::Runner {
    Commands& owner;
    GpuDriver& driver;
    std::span<const std::uint32_t> words;
    std::optional<Error> error{};

    std::span<const std::byte> take(std::size_t count) {
        return std::as_bytes(std::exchange(words, words.subspan(count)).first(count));
    }

    void operator()(const MakeShader& command) {
        Shader& shader = *command.shader;
        const std::optional<Error> failure = driver.make_shader(
            {shader.id, shader.text.kind, shader.text.source, shader.shape.inputs, shader.shape.outputs});
        if (!failure) return;
        const std::string& log = failure->message;
        shader.failure = log.substr(0, log.find('\n'));
        if (shader.failure.empty()) shader.failure = "the driver gave no reason";
        if (!error) error = Error{"a shader did not compile, so its layers go back to the CPU: " + log};
    }

    void operator()(const MakeBuffer& command) {
        if (driver.make_buffer(command.id, command.bytes)) return;
        owner.buffers_[command.id - 1] = BufferState::failed;
        owner.settings.max_buffer_bytes = least(owner.settings.max_buffer_bytes, command.bytes / 2);
        if (!error)
            error = Error{"the GPU has no room for a buffer of " + std::to_string(command.bytes) + " bytes"};
    }

    void operator()(const FreeBuffer& command) const {
        if (std::exchange(owner.buffers_[command.id - 1], BufferState::free) == BufferState::used)
            driver.free_buffer(command.id);
    }

    void operator()(const Upload& command) {
        const std::span<const std::byte> bytes = take(command.words);
        if (!owner.has_failed(command.buffer))
            driver.upload(command.buffer, command.first_word * sizeof(std::uint32_t), bytes);
    }

    void operator()(const Rewrite& command) {
        GpuPass pass = command.pass;
        pass.values = take(command.words);
        if (owner.shaders_[pass.shader - 1].failure.empty() && !owner.has_failed(pass.from) &&
            !owner.has_failed(pass.to))
            driver.run(pass);
    }
};

std::optional<Error> Commands::run(GpuDriver& driver) {
    if (driver.is_lost()) {
        reset();
        return Error{"the graphics context has been lost, and the particles that were on the GPU with it"};
    }
    Runner runner{*this, driver, words_};
    for (const auto& command : commands_) std::visit(runner, command);
    commands_.clear();
    used_words_ = 0;
    return runner.error;
}

void Commands::reset() {
    ++era_;
    commands_.clear();
    used_words_ = 0;
    buffers_.clear();
    for (Shader& shader : shaders_) {
        shader.is_made = false;
        shader.failure.clear();
    }
}

} // namespace wick::detail
