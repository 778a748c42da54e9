#include "glsl.hpp"

#include <map>

namespace wick {

std::string_view glsl_preamble(Glsl glsl) {
    switch (glsl) {
    case Glsl::gl_330: return "#version 330 core\n";
    case Glsl::es_300: return "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    case Glsl::gl_430: return "#version 430 core\n";
    case Glsl::es_310: return "#version 310 es\nprecision highp float;\nprecision highp int;\n";
    case Glsl::vulkan: break;
    }
    return "#version 450\n";
}

namespace detail {
namespace {

/// A type is 'f' for float, 'u' for uint or 'b' for bool. A result of '=' has that of the node's value, and
/// one of ' ' is a statement. In the text, `$0` is the first operand, and `#1` the second as a plain number.
struct Spelling {
    char result;
    std::string_view operands;
    std::string_view text;
};

Spelling spelling_of(Op op) {
    switch (op) {
    case Op::add: return {'f', "ff", "$0 + $1"};
    case Op::subtract: return {'f', "ff", "$0 - $1"};
    case Op::multiply: return {'f', "ff", "$0 * $1"};
    case Op::divide: return {'f', "ff", "$0 / $1"};
    // `min` and `max` leave open what NaN gives.
    case Op::minimum: return {'f', "ff", "$0 < $1 ? $0 : $1"};
    case Op::maximum: return {'f', "ff", "$0 > $1 ? $0 : $1"};
    case Op::sqrt: return {'f', "f", "sqrt($0)"};
    case Op::negate: return {'f', "f", "-$0"};
    case Op::abs: return {'f', "f", "abs($0)"};
    case Op::less: return {'b', "ff", "$0 < $1"};
    case Op::less_equal: return {'b', "ff", "$0 <= $1"};
    case Op::equal: return {'b', "ff", "$0 == $1"};
    case Op::truncate: return {'u', "f", "uint(int($0))"};
    case Op::nearest_whole: return {'u', "f", "uint(int(roundEven($0)))"};
    case Op::add_words: return {'u', "uu", "$0 + $1"};
    case Op::subtract_words: return {'u', "uu", "$0 - $1"};
    case Op::multiply_words: return {'u', "uu", "$0 * $1"};
    case Op::quotient: return {'u', "uu", "$0 / $1"};
    case Op::remainder: return {'u', "uu", "$0 % $1"};
    case Op::and_words: return {'u', "uu", "$0 & $1"};
    case Op::or_words: return {'u', "uu", "$0 | $1"};
    case Op::xor_words: return {'u', "uu", "$0 ^ $1"};
    case Op::shift_left: return {'u', "u", "$0 << #1"};
    case Op::shift_right: return {'u', "u", "$0 >> #1"};
    case Op::equal_words: return {'b', "uu", "$0 == $1"};
    case Op::to_float: return {'f', "u", "float(int($0))"};
    case Op::both: return {'b', "bb", "$0 && $1"};
    case Op::either: return {'b', "bb", "$0 || $1"};
    case Op::invert: return {'b', "b", "!$0"};
    case Op::select: return {'=', "b==", "$0 ? $1 : $2"};
    case Op::input: return {'u', "", ""};
    case Op::output: return {' ', "=", ""};
    case Op::look_up: return {'u', "u", ""};
    case Op::copy:
    case Op::variable: return {'=', "=", "$0"};
    case Op::assign: return {' ', "==", "$0 = $1;"};
    case Op::loop: return {' ', "u", "for (uint wick_round = 0u; wick_round < $0; ++wick_round) {"};
    case Op::leave_loop_unless: return {' ', "b", "if (!$0) break;"};
    case Op::end_loop: return {' ', "", "}"};
    case Op::return_unless: break;
    }
    return {' ', "b", ""};
}

struct SpriteField {
    std::string_view type, name;
    std::size_t words;
};

/// In the order in which `trace_sprite` gives their words.
constexpr std::array<SpriteField, 15> sprite_fields{{
    {"vec3", "position", 3},
    {"vec3", "velocity", 3},
    {"vec2", "size", 2},
    {"vec4", "color", 4},
    {"float", "rotation", 1},
    {"uint", "frame", 1},
    {"float", "age", 1},
    {"uint", "id", 1},
    {"vec4", "orientation", 4},
    {"vec3", "mirror", 3},
    {"vec3", "center", 3},
    {"vec3", "half_right", 3},
    {"vec3", "half_up", 3},
    {"vec4", "uv", 4},
    {"bool", "shown", 1},
}};

constexpr std::string_view corner_function = R"(
struct WickCorner {
    vec3 position;
    vec2 uv;
};

// Corners 0 to 3 make a triangle strip.
WickCorner wick_corner(WickSprite sprite, int corner) {
    bool is_right = (corner & 1) != 0;
    bool is_low = (corner & 2) != 0;
    vec3 edge = is_low ? sprite.center - sprite.half_up : sprite.center + sprite.half_up;
    return WickCorner(is_right ? edge + sprite.half_right : edge - sprite.half_right,
                      vec2(is_right ? sprite.uv.z : sprite.uv.x, is_low ? sprite.uv.w : sprite.uv.y));
}
)";

std::string part_of(std::size_t word) { return {'.', "xyzw"[word % vector_words]}; }

/// `pattern` for each of so many vectors, with its number in place of each `#`.
std::string for_vectors(std::uint32_t count, std::string_view pattern) {
    std::string text;
    for (std::uint32_t i = 0; i < count; ++i)
        for (const char c : pattern) text += c == '#' ? std::to_string(i) : std::string(1, c);
    return text;
}

/// Lanes keep their bits when they are taken for another type, and a mask's are all ones.
std::string converted(const std::string& value, char from, char to) {
    if (from == to) return value;
    std::string word = value;
    if (from == 'f') word = "floatBitsToUint(" + value + ")";
    if (from == 'b') word = "(" + value + " ? 0xffffffffu : 0u)";
    if (to == 'f') return "uintBitsToFloat(" + word + ")";
    return to == 'b' ? "(" + word + " != 0u)" : word;
}

/// Writes the nodes that an output depends on as statements, and gives their values places in the block.
class BodyWriter {
public:
    BodyWriter(const Tape& tape, bool is_sprite, bool is_precise)
        : nodes_{tape.nodes},
          is_sprite_{is_sprite},
          is_precise_{is_precise},
          types_(nodes_.size()),
          names_(nodes_.size()) {
        const std::vector<bool> is_needed = find_needed();
        for (std::size_t i = 1; i < nodes_.size(); ++i)
            if (is_needed[i]) write_node(i);
    }

    std::string text;
    std::vector<std::uint32_t> values;

private:
    static std::array<Operand, 3> operands_of(const Node& node) { return {node.a, node.b, node.c}; }

    /// A variable can be needed by a node that comes before the assignment to it, so it takes several passes.
    [[nodiscard]] std::vector<bool> find_needed() const {
        std::vector<bool> is_needed(nodes_.size());
        for (bool has_grown = true; std::exchange(has_grown, false);)
            for (std::size_t i = nodes_.size(); i-- > 1;) {
                const Node& node = nodes_[i];
                const Spelling spelling = spelling_of(node.op);
                if (spelling.result == ' ') is_needed[i] = node.op != Op::assign || is_needed[node.a];
                for (std::size_t k = 0; is_needed[i] && k < spelling.operands.size(); ++k)
                    if (const Operand one = operands_of(node)[k]; one < shared_operand && !is_needed[one])
                        is_needed[one] = has_grown = true;
            }
        return is_needed;
    }

    [[nodiscard]] char type_of(Operand one) const { return one < shared_operand ? types_[one] : 'u'; }

    std::string spell(Operand one, char type) {
        if (one < shared_operand) return converted(names_[one], types_[one], type);
        values.push_back(one - shared_operand);
        const std::size_t word = vector_words + values.size() - 1;
        return converted("wick_values[" + std::to_string(word / vector_words) + "]" + part_of(word), 'u',
                         type);
    }

    std::string spell_look_up(const Node& node) {
        const auto [table, is_new] = tables_.try_emplace(node.b, vector_words + values.size());
        for (std::uint32_t i = 0; is_new && i < node.c; ++i) values.push_back(node.b + i);
        const std::string word = "(" + std::to_string(table->second) + "u + min(" + spell(node.a, 'u') +
                                 ", " + std::to_string(node.c - 1) + "u))";
        return "wick_values[" + word + " >> 2][" + word + " & 3u]";
    }

    std::string spell_output(const Node& node) {
        if (!is_sprite_)
            return "wick_out" + std::to_string(node.b / vector_words) + part_of(node.b) + " = " +
                   spell(node.a, 'u') + ";";
        std::size_t word = node.b;
        const SpriteField* field = sprite_fields.data();
        while (word >= field->words) word -= field++->words;
        const char type = field->words > 1 ? 'f' : field->type.front();
        return "sprite." + std::string{field->name} + (field->words > 1 ? part_of(word) : "") + " = " +
               spell(node.a, type) + ";";
    }

    /// `own` is the type of the operands that have none of their own.
    std::string spell_node(const Node& node, char own) {
        if (node.op == Op::look_up) return spell_look_up(node);
        if (node.op == Op::output) return spell_output(node);
        if (node.op == Op::return_unless)
            return "if (!" + spell(node.a, 'b') + (is_sprite_ ? ") return sprite;" : ") return;");
        const Spelling spelling = spelling_of(node.op);
        const std::array<Operand, 3> operands = operands_of(node);
        std::array<std::string, 3> spelt;
        for (std::size_t k = 0; k < spelling.operands.size(); ++k)
            spelt[k] = spell(operands[k], spelling.operands[k] == '=' ? own : spelling.operands[k]);
        std::string result;
        for (std::size_t i = 0; i < spelling.text.size(); ++i) {
            const char c = spelling.text[i];
            const auto k = static_cast<std::size_t>(c == '$' || c == '#' ? spelling.text[++i] - '0' : 0);
            if (c == '$')
                result += spelt[k];
            else
                result += c == '#' ? std::to_string(operands[k]) : std::string(1, c);
        }
        return result;
    }

    void write_node(std::size_t i) {
        const Node& node = nodes_[i];
        char type = spelling_of(node.op).result;
        if (node.op == Op::input) {
            types_[i] = type;
            names_[i] = "wick_in" + std::to_string(node.a / vector_words) + part_of(node.a);
            return;
        }
        // An integer that passed for a float could be flushed as a denormal.
        char own = type_of(node.a);
        if (node.op == Op::select) own = type_of(node.b) == 'f' || type_of(node.c) == 'f' ? 'f' : 'u';
        if (node.op == Op::end_loop) --depth_;
        text.append(4 * depth_, ' ');
        if (node.op == Op::loop) ++depth_;
        if (type == ' ') {
            text += spell_node(node, own) + "\n";
            return;
        }
        types_[i] = type = type == '=' ? own : type;
        names_[i] = "t" + std::to_string(++named_);
        if (type == 'f')
            text += is_precise_ ? "precise float " : "float ";
        else
            text += type == 'u' ? "uint " : "bool ";
        text += names_[i] + " = " + spell_node(node, own) + ";\n";
    }

    const std::vector<Node>& nodes_;
    bool is_sprite_, is_precise_;
    std::vector<char> types_;
    std::vector<std::string> names_;
    std::map<std::uint32_t, std::size_t>
        tables_; ///< From a place among the tape's values to one in the block.
    std::size_t named_ = 0;
    std::size_t depth_ = 1;
};

std::string sprite_source(const std::string& body, std::uint32_t inputs) {
    std::string members;
    std::string zeros;
    for (const SpriteField& field : sprite_fields) {
        members += "    " + std::string{field.type} + " " + std::string{field.name} + ";\n";
        zeros += (zeros.empty() ? "" : ", ") + std::string{field.type} + "(0)";
    }
    return for_vectors(inputs, "layout(location = #) in uvec4 wick_in#;\n") + "\nstruct WickSprite {\n" +
           members +
           "};\n\n// It is all zeros where there is no particle to show.\nWickSprite wick_sprite() {\n"
           "    WickSprite sprite = WickSprite(" +
           zeros + ");\n" + body + "    return sprite;\n}\n" + std::string{corner_function};
}

/// A record stays as it is unless the body says otherwise.
std::string pass_function(const std::string& body, ShaderShape shape) {
    return "\nvoid wick_pass() {\n" + for_vectors(shape.inputs, "    wick_out# = wick_in#;\n") + body +
           "}\n\n";
}

std::string feedback_source(const std::string& body, ShaderShape shape) {
    return for_vectors(shape.inputs, "layout(location = #) in uvec4 wick_in#;\n") +
           for_vectors(shape.outputs, "flat out uvec4 wick_out#;\n") + pass_function(body, shape) +
           "void main() {\n    wick_pass();\n    gl_Position = vec4(0.0);\n    gl_PointSize = 1.0;\n}\n";
}

std::string compute_source(const std::string& body, ShaderShape shape) {
    const bool grows = shape.outputs != shape.inputs;
    const auto record = [](std::string_view buffer, std::uint32_t vectors) {
        return std::string{buffer} + "[slot * " + std::to_string(vectors) + "u + #u]";
    };
    return "layout(local_size_x = " + std::to_string(group_threads) +
           ") in;\nlayout(std430, binding = 1) buffer WickFrom { uvec4 wick_from[]; };\n" +
           (grows ? "layout(std430, binding = 2) buffer WickTo { uvec4 wick_to[]; };\n" : "") +
           for_vectors(shape.inputs, "uvec4 wick_in#;\n") +
           for_vectors(shape.outputs, "uvec4 wick_out# = uvec4(0u);\n") + pass_function(body, shape) +
           "void main() {\n    uint i = gl_GlobalInvocationID.y * " +
           std::to_string(group_threads * row_groups) +
           "u + gl_GlobalInvocationID.x;\n"
           "    uvec4 ranges = wick_values[0];\n"
           "    if (i >= ranges.y + ranges.w) return;\n"
           "    uint slot = i < ranges.y ? ranges.x + i : ranges.z + (i - ranges.y);\n" +
           for_vectors(shape.inputs, "    wick_in# = " + record("wick_from", shape.inputs) + ";\n") +
           "    wick_pass();\n" +
           for_vectors(shape.outputs,
                       "    " + record(grows ? "wick_to" : "wick_from", shape.outputs) + " = wick_out#;\n") +
           "}\n";
}

} // namespace

ShaderText write_glsl(const Tape& tape, ShaderShape shape, Glsl glsl) {
    const bool computes = glsl != Glsl::gl_330 && glsl != Glsl::es_300;
    BodyWriter body{tape, shape.outputs == 0, glsl == Glsl::gl_430 || glsl == Glsl::vulkan};
    ShaderText shader{GpuShader::Kind::sprite, std::string{glsl_preamble(glsl)}, std::move(body.values)};
    shader.source += std::string{"layout(std140"} + (computes ? ", binding = 0" : "") +
                     ") uniform WickValues { uvec4 wick_values[" +
                     std::to_string(shader.block_words() / vector_words) + "]; };\n";
    if (shape.outputs == 0) {
        shader.source += sprite_source(body.text, shape.inputs);
    } else {
        shader.kind = computes ? GpuShader::Kind::compute : GpuShader::Kind::feedback;
        shader.source += computes ? compute_source(body.text, shape) : feedback_source(body.text, shape);
    }
    return shader;
}

} // namespace detail
} // namespace wick
