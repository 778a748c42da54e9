#include "gl_functions.hpp"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

namespace wick {

namespace gl = detail::gl;

struct GlDriver::State {
    static constexpr std::uint32_t vector_bytes = 16;

    struct Program {
        gl::Name name = 0;
        GpuShader::Kind kind = GpuShader::Kind::sprite;
        std::uint32_t inputs = 0;
        std::uint32_t outputs = 0;
    };

    struct Buffer {
        gl::Name name = 0;
        gl::Name twin = 0; ///< Transform feedback cannot write where it reads, so the two take turns.
    };

    gl::Functions call;
    GlShaders shaders;
    std::optional<gl::ComputeFunctions> compute{};
    std::optional<gl::ResetFunctions> reset{};
    GpuSettings settings{};
    gl::Name layout = 0;
    gl::Name values = 0;
    std::uint32_t attributes = 0;    ///< How many are enabled.
    std::vector<Program> programs{}; ///< By id, as are the buffers.
    std::vector<Buffer> buffers{};

    /// Returns the log if `query` says that it has failed.
    template <class Query, class ReadLog>
    static std::optional<std::string> failure_of(gl::Name name, gl::Enum status, Query query,
                                                 ReadLog read_log) {
        int succeeded = 0;
        query(name, status, &succeeded);
        if (succeeded != 0) return std::nullopt;
        std::array<char, 2048> log{};
        read_log(name, static_cast<int>(log.size()), nullptr, log.data());
        return log.data();
    }

    [[nodiscard]] std::optional<std::string> attach(gl::Name program, gl::Enum stage,
                                                    const std::string& source) const {
        const gl::Name shader = call.create_shader(stage);
        const char* text = source.c_str();
        call.shader_source(shader, 1, &text, nullptr);
        call.compile_shader(shader);
        std::optional<std::string> failure =
            failure_of(shader, gl::compile_status, call.get_shader, call.get_shader_log);
        call.attach_shader(program, shader);
        call.delete_shader(shader);
        return failure;
    }

    [[nodiscard]] std::optional<std::string> link(gl::Name program, const GpuShader& shader) const {
        const std::string source{shader.source};
        const std::string preamble{glsl_preamble(settings.glsl)};
        std::optional<std::string> failure;
        if (shader.kind == GpuShader::Kind::compute) {
            failure = attach(program, gl::compute_shader, source);
        } else {
            const bool draws = shader.kind == GpuShader::Kind::sprite;
            failure = attach(program, gl::vertex_shader, draws ? source + shaders.vertex : source);
            if (!failure)
                failure = attach(program, gl::fragment_shader,
                                 preamble + (draws ? shaders.fragment : "void main() {}"));
        }
        if (failure) return failure;
        if (shader.kind == GpuShader::Kind::feedback) {
            std::vector<std::string> names(shader.outputs);
            std::vector<const char*> texts(shader.outputs);
            for (std::uint32_t i = 0; i < shader.outputs; ++i)
                texts[i] = (names[i] = "wick_out" + std::to_string(i)).c_str();
            call.feedback_varyings(program, static_cast<int>(texts.size()), texts.data(),
                                   gl::interleaved_attribs);
        }
        call.link_program(program);
        return failure_of(program, gl::link_status, call.get_program, call.get_program_log);
    }

    /// 0 if there is no room. It asks for the size, since the errors of OpenGL are the game's to read.
    [[nodiscard]] gl::Name allocate(std::size_t bytes) const {
        gl::Name name = 0;
        int size = 0;
        call.gen_buffers(1, &name);
        call.bind_buffer(gl::array_buffer, name);
        call.buffer_data(gl::array_buffer, static_cast<gl::Size>(bytes), nullptr, gl::dynamic_copy);
        call.get_buffer(gl::array_buffer, gl::buffer_size, &size);
        if (static_cast<std::size_t>(size) == bytes) return name;
        call.delete_buffers(1, &name);
        return 0;
    }

    void send_values(std::span<const std::byte> bytes) const {
        call.bind_buffer_base(gl::uniform_buffer, shaders.uniform_binding, values);
        call.buffer_data(gl::uniform_buffer, static_cast<gl::Size>(bytes.size()), bytes.data(),
                         gl::stream_draw);
    }

    /// Makes the attributes those of the records from `first` on.
    void read_records(gl::Name buffer, std::uint32_t vectors, std::uint32_t first, unsigned divisor) {
        call.bind_vertex_array(layout);
        call.bind_buffer(gl::array_buffer, buffer);
        for (std::uint32_t i = 0; i < vectors; ++i) {
            const std::uintptr_t offset = (std::uintptr_t{first} * vectors + i) * vector_bytes;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
            const auto* start = reinterpret_cast<const void*>(offset);
            call.attribute_pointer(i, 4, gl::unsigned_int, static_cast<int>(vectors * vector_bytes), start);
            call.attribute_divisor(i, divisor);
            call.enable_attribute(i);
        }
        for (std::uint32_t i = vectors; i < attributes; ++i) { // WebGL counts a buffer as in use even so.
            call.attribute_pointer(i, 4, gl::unsigned_int, 0, nullptr);
            call.disable_attribute(i);
        }
        attributes = std::max(attributes, vectors);
    }

    void dispatch(const GpuPass& pass) const {
        if (!compute) return;
        call.bind_buffer_base(gl::shader_storage_buffer, 1, buffers[pass.from].name);
        if (pass.to != pass.from) call.bind_buffer_base(gl::shader_storage_buffer, 2, buffers[pass.to].name);
        compute->dispatch(pass.groups[0], pass.groups[1], 1);
        compute->memory_barrier(gl::vertex_attrib_array_barrier | gl::buffer_update_barrier |
                                gl::shader_storage_barrier);
    }

    void feed_back(const GpuPass& pass, const Program& program) {
        Buffer& to = buffers[pass.to];
        const bool takes_turns = pass.to == pass.from;
        const auto record_bytes = static_cast<gl::Size>(program.outputs) * vector_bytes;
        call.enable(gl::rasterizer_discard);
        for (const GpuRange& range : pass.ranges) {
            if (range.count == 0) continue;
            read_records(buffers[pass.from].name, program.inputs, range.first, 0);
            call.bind_buffer_range(gl::transform_feedback_buffer, 0, takes_turns ? to.twin : to.name,
                                   static_cast<gl::Size>(range.first) * record_bytes,
                                   static_cast<gl::Size>(range.count) * record_bytes);
            call.begin_feedback(gl::points);
            call.draw_arrays(gl::points, 0, static_cast<int>(range.count));
            call.end_feedback();
        }
        call.bind_buffer_base(gl::transform_feedback_buffer, 0, 0);
        call.disable(gl::rasterizer_discard);
        if (takes_turns) std::swap(to.name, to.twin);
    }
};

GlDriver::GlDriver(Function (*find)(const char* name), GlShaders shaders, bool compute)
    : state_{std::make_unique<State>(State{{find}, std::move(shaders)})} {
    const gl::Functions& call = state_->call;
    const auto integer = [&](gl::Enum name) {
        int value = 0;
        call.get_integer(name, &value);
        return value;
    };
    const bool is_es = std::string_view{call.get_string(gl::version)}.starts_with("OpenGL ES");
    const int version = 10 * integer(gl::major_version) + integer(gl::minor_version);
    GpuSettings& settings = state_->settings;
    settings.glsl = is_es ? Glsl::es_300 : Glsl::gl_330;
    settings.max_uniform_bytes =
        std::max(settings.max_uniform_bytes, static_cast<std::size_t>(integer(gl::max_uniform_block_size)));
    settings.max_buffer_bytes = INT_MAX;
    if (compute && version >= (is_es ? 31 : 43)) {
        state_->compute = gl::ComputeFunctions{find};
        settings.glsl = is_es ? Glsl::es_310 : Glsl::gl_430;
        std::int64_t bytes = 0;
        call.get_integer_64(gl::max_shader_storage_block_size, &bytes);
        settings.max_buffer_bytes = static_cast<std::size_t>(std::min<std::int64_t>(bytes, INT_MAX));
    }
    if (version >= (is_es ? 32 : 45)) state_->reset = gl::ResetFunctions{find};
    call.gen_vertex_arrays(1, &state_->layout);
    call.gen_buffers(1, &state_->values);
}

GlDriver::~GlDriver() {
    const gl::Functions& call = state_->call;
    for (const State::Program& program : state_->programs) call.delete_program(program.name);
    for (std::uint32_t id = 0; id < state_->buffers.size(); ++id) free_buffer(id);
    call.delete_buffers(1, &state_->values);
    call.delete_vertex_arrays(1, &state_->layout);
}

GpuSettings GlDriver::settings() const { return state_->settings; }

std::optional<Error> GlDriver::make_shader(const GpuShader& shader) {
    const gl::Functions& call = state_->call;
    if (state_->programs.size() <= shader.id) state_->programs.resize(shader.id + 1);
    State::Program& program = state_->programs[shader.id];
    call.delete_program(program.name);
    program = {call.create_program(), shader.kind, shader.inputs, shader.outputs};
    if (const std::optional<std::string> log = state_->link(program.name, shader)) {
        call.delete_program(std::exchange(program.name, 0));
        return Error{*log};
    }
    if (const unsigned block = call.get_block_index(program.name, "WickValues"); block != gl::invalid_index)
        call.block_binding(program.name, block, state_->shaders.uniform_binding);
    return std::nullopt;
}

bool GlDriver::make_buffer(std::uint32_t id, std::size_t bytes) {
    if (state_->buffers.size() <= id) state_->buffers.resize(id + 1);
    free_buffer(id);
    State::Buffer& buffer = state_->buffers[id];
    buffer = {state_->allocate(bytes), state_->compute ? 0 : state_->allocate(bytes)};
    if (buffer.name == 0 || (!state_->compute && buffer.twin == 0)) free_buffer(id);
    return buffer.name != 0;
}

void GlDriver::free_buffer(std::uint32_t id) {
    const State::Buffer buffer = std::exchange(state_->buffers[id], {});
    state_->call.delete_buffers(2, std::array{buffer.name, buffer.twin}.data());
}

void GlDriver::upload(std::uint32_t buffer, std::size_t offset, std::span<const std::byte> bytes) {
    state_->call.bind_buffer(gl::array_buffer, state_->buffers[buffer].name);
    state_->call.buffer_sub_data(gl::array_buffer, static_cast<gl::Size>(offset),
                                 static_cast<gl::Size>(bytes.size()), bytes.data());
}

void GlDriver::run(const GpuPass& pass) {
    const State::Program& program = state_->programs[pass.shader];
    state_->call.use_program(program.name);
    state_->send_values(pass.values);
    if (program.kind == GpuShader::Kind::compute)
        state_->dispatch(pass);
    else
        state_->feed_back(pass, program);
}

bool GlDriver::is_lost() { return state_->reset && state_->reset->get_status() != 0; }

std::uint32_t GlDriver::use(const GpuDraw& draw) {
    const gl::Name program = draw.shader < state_->programs.size() ? state_->programs[draw.shader].name : 0;
    if (program != 0) state_->call.use_program(program);
    return program;
}

void GlDriver::draw(const GpuDraw& draw) {
    if (draw.shader >= state_->programs.size() || draw.buffer >= state_->buffers.size()) return;
    const State::Program& program = state_->programs[draw.shader];
    const gl::Name buffer = state_->buffers[draw.buffer].name;
    if (program.name == 0 || buffer == 0) return;
    state_->send_values(draw.values);
    for (const GpuRange& range : draw.ranges) {
        if (range.count == 0) continue;
        state_->read_records(buffer, program.inputs, range.first, 1);
        state_->call.draw_instanced(gl::triangle_strip, 0, 4, static_cast<int>(range.count));
    }
}

} // namespace wick
