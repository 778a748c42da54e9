#pragma once

// Text to a `Value`, through nlohmann's SAX interface, which never throws and shows every key.

#include "value.hpp"

#include <nlohmann/json.hpp>

#include <clocale>
#include <set>

namespace wick::detail::json {

inline constexpr std::size_t max_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_values = 1'000'000;
inline constexpr std::size_t max_depth = 32;

inline std::string too_large(std::uintmax_t bytes) {
    return "the file has " + std::to_string(bytes) + " bytes; it may have at most " +
           std::to_string(max_bytes);
}

/// Feeds the parser and notes how far it has read, which the SAX interface does not tell.
struct CountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    std::size_t* count;

    reference operator*() const { return *at; }
    bool operator==(const CountingIterator& other) const { return at == other.at; }
    CountingIterator& operator++() {
        ++at;
        ++*count;
        return *this;
    }
};

/// Turns offsets into lines, in one pass over the text.
struct LineCounter {
    std::string_view source;
    std::size_t counted = 0;
    std::size_t line = 1;

    /// `offset` must not be before that of the last call.
    std::size_t at(std::size_t offset) {
        for (; counted < least(offset, source.size()); ++counted)
            if (source[counted] == '\n' || (source[counted] == '\r' && source.substr(counted + 1, 1) != "\n"))
                ++line;
        return line;
    }
};

class Parser {
public:
    /// The error has its line, but its message does not start with it yet.
    static std::optional<Error> parse(std::string_view source, Value& document) {
        if (auto why = check_encoding(source)) return Error{std::move(*why)};
        // nlohmann would take it for the end.
        if (const std::size_t zero = source.find('\0'); zero != std::string_view::npos)
            return Error{"there is a zero byte; the file must be text in UTF-8", "",
                         LineCounter{source}.at(zero)};
        // nlohmann would drop the fraction of every number, or assert.
        if (std::string_view{std::localeconv()->decimal_point}.size() > 1)
            return Error{
                R"(numbers cannot be read while the C locale's decimal point has several bytes; call setlocale(LC_NUMERIC, "C"))"};
        Parser parser{source};
        nlohmann::json::sax_parse(CountingIterator{source.data() + parser.read_, &parser.read_},
                                  CountingIterator{source.data() + source.size(), &parser.read_}, &parser,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
        if (!parser.fault_) document = std::move(parser.open_[0].value.items[0]);
        return parser.fault_;
    }

    // The SAX interface.
    bool null() { return add({}); }
    bool boolean(bool value) { return add(json::boolean(value)); }
    bool number_integer(std::int64_t value) {
        return add_number(static_cast<double>(value), std::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) {
        return add_number(static_cast<double>(value), std::to_string(value));
    }
    bool number_float(double value, std::string text) {
        // The spelling comes with the C locale's decimal point.
        if (const std::size_t point = text.find_first_not_of("+-0123456789eE"); point != std::string::npos)
            text[point] = '.';
        return add_number(value, std::move(text));
    }
    bool string(std::string& text) { return add({Kind::string, std::move(text)}); }
    bool binary(nlohmann::json::binary_t& /*never_in_text*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        if (!open_.back().keys.insert(name).second)
            return fail("the key " + brief(quote(name)) + " appears twice in one object; it may appear once");
        key_ = std::move(name);
        accepted_ = here();
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const std::exception& error) {
        if (const std::size_t comma = trailing_comma(); comma != std::string_view::npos)
            return fail(comma, "there is a trailing comma before '" + std::string{source_[here()]} +
                                   "'; JSON does not allow one");
        // The text is "place - reason; last read: 'a piece of the file'".
        std::string_view reason = error.what();
        if (reason.find(".out_of_range.") < reason.find(' '))
            return fail("the number " + brief(token) + " is too large");
        reason.remove_prefix(least(reason.find(" - "), reason.size() - 3) + 3);
        return fail(explain(std::string{reason.substr(0, reason.find("; last read"))}));
    }

private:
    struct Open {
        Value value;
        std::set<std::string> keys{};
    };

    explicit Parser(std::string_view source) : source_{source}, open_{{list()}}, read_{after_bom(source)} {}

    /// Tools that add a BOM without looking for one leave several.
    static std::size_t after_bom(std::string_view source) {
        std::size_t at = 0;
        while (source.substr(at, 3) == "\xef\xbb\xbf") at += 3;
        return at;
    }

    static std::optional<std::string> check_encoding(std::string_view source) {
        if (source.size() > max_bytes) return too_large(source.size());
        if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff") ||
            (source.size() > 1 && (source[0] == '\0') != (source[1] == '\0')))
            return "the file is UTF-16 or UTF-32; save it as UTF-8";
        if (source.find_first_not_of(" \t\r\n", after_bom(source)) == std::string_view::npos)
            return R"(the file is empty; it must hold an effect, as in {"version": 1, "layers": [...]})";
        return std::nullopt;
    }

    /// The last byte read. After a number it is the byte that follows, which is still on the number's line.
    [[nodiscard]] std::size_t here() const { return most<std::size_t>(read_, 1) - 1; }

    /// The first byte from `at` on that is neither a space nor in a comment.
    [[nodiscard]] std::size_t skip_blank(std::size_t at) const {
        for (;;) {
            at = least(source_.find_first_not_of(" \t\r\n", at), source_.size());
            if (source_.substr(at, 2) == "//")
                at = source_.find_first_of("\r\n", at);
            else if (source_.substr(at, 2) == "/*")
                at = least(source_.find("*/", at + 2), source_.size()) + 2;
            else
                return at;
        }
    }

    [[nodiscard]] std::size_t trailing_comma() const {
        const std::size_t comma = skip_blank(accepted_ + (after_number_ ? 0 : 1));
        const bool found = source_.substr(comma, 1) == "," && skip_blank(comma + 1) == here() &&
                           (source_[here()] == '}' || source_[here()] == ']');
        return found ? comma : std::string_view::npos;
    }

    /// Rewords those of nlohmann's reasons that do not tell a person what to mend.
    [[nodiscard]] std::string explain(const std::string& reason) const {
        const auto says = [&](std::string_view words) { return reason.find(words) != std::string::npos; };
        if (says("unexpected end of input"))
            return open_.size() == 1 ? "the file has only comments; it must hold an effect"
                                     : "the file ends before a '{' or '[' is closed";
        if (says("ill-formed UTF-8")) return "a string is not UTF-8; save the file as UTF-8";
        if (says("after backslash") || says("4 hex digits"))
            return R"(a string has a lone backslash; write / or \\)";
        if (says("U+000A") || says("U+000D")) return "a string has no closing quote on its line";
        if (says("invalid literal") || says("invalid number")) return stray_text();
        if (reason.ends_with("expected '}'") || reason.ends_with("expected ']'")) return reason + " or ','";
        if (reason.ends_with("expected string literal")) return reason + ", as a key";
        return reason;
    }

    [[nodiscard]] std::string stray_text() const {
        constexpr std::string_view stops = " \t\r\n,:[]{}\"";
        const std::string_view rest = source_.substr(here());
        if (rest.starts_with("\xe2\x80\x9c") || rest.starts_with("\xe2\x80\x9d") || rest.starts_with('\''))
            return "there is a curly or single quote; JSON has only straight double quotes";
        if (rest.starts_with("\xc2\xa0")) return "there is a non-breaking space; use a plain one";
        const std::size_t begin = here() == 0 ? 0 : source_.find_last_of(stops, here() - 1) + 1;
        std::string word;
        for (const char c :
             source_.substr(begin, least<std::size_t>(source_.find_first_of(stops, here()) - begin, 40)))
            word += c >= ' ' && c <= '~' ? std::string{c} : "\\x" + hex_byte(static_cast<unsigned char>(c));
        return "found " + word +
               ", which is not JSON; keys and words go in double quotes, numbers are as in " +
               "0.5, and comments start with //";
    }

    bool fail(std::string message) { return fail(here(), std::move(message)); }
    bool fail(std::size_t offset, std::string message) {
        fault_ = Error{std::move(message), "", LineCounter{source_}.at(offset)};
        return false;
    }

    /// Gives a value that starts here its key and place.
    bool begin(Value& value) {
        const bool keyed = open_.back().value.kind == Kind::object;
        if (keyed) value.key = key_;
        value.line = lines_.at(keyed ? accepted_ : here());
        accepted_ = here();
        after_number_ = value.kind == Kind::number;
        return ++values_ <= max_values ||
               fail("the file has too many values; it may have at most " + std::to_string(max_values));
    }

    bool add(Value value) {
        if (!begin(value)) return false;
        open_.back().value.items.push_back(std::move(value));
        return true;
    }

    bool add_number(double number, std::string text) {
        return add({.kind = Kind::number, .text = std::move(text), .number = number});
    }

    bool open(Kind kind) {
        if (open_.size() > max_depth)
            return fail("the nesting is too deep; it may have at most " + std::to_string(max_depth) +
                        " levels");
        Value value{kind};
        if (!begin(value)) return false;
        open_.push_back({std::move(value)});
        return true;
    }

    bool close() {
        open_[open_.size() - 2].value.items.push_back(std::move(open_.back().value));
        open_.pop_back();
        accepted_ = here();
        after_number_ = false;
        return true;
    }

    std::string_view source_;
    LineCounter lines_{source_};
    std::vector<Open> open_; ///< The first holds the document.
    std::string key_;
    std::size_t read_;
    std::size_t accepted_ = 0; ///< `here()` at the last token that was in order.
    bool after_number_ = false;
    std::size_t values_ = 0;
    std::optional<Error> fault_;
};

} // namespace wick::detail::json
