#include "../limits.hpp"
#include "codecs.hpp"

#include <tiffio.h>

#include <cstdio>
#include <memory>

namespace wick::detail::importing {
namespace {

/// A file in memory, with the calls that libtiff reads through.
struct TiffSource {
    std::string_view bytes;
    toff_t at = 0;

    static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }

    static tmsize_t read(thandle_t handle, void* out, tmsize_t size) {
        TiffSource& file = of(handle);
        if (file.at >= file.bytes.size() || size <= 0) return 0;
        const std::size_t count = file.bytes.copy(static_cast<char*>(out), static_cast<std::size_t>(size),
                                                  static_cast<std::size_t>(file.at));
        file.at += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        TiffSource& file = of(handle);
        if (whence == SEEK_SET) file.at = 0;
        if (whence == SEEK_END) file.at = file.bytes.size();
        return file.at += offset;
    }

    static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }
    static tmsize_t write(thandle_t, void*, tmsize_t) { return -1; }
    static int close(thandle_t) { return 0; }
};

using TiffFile = std::unique_ptr<TIFF, void (*)(TIFF*)>;

TiffFile open_tiff(TiffSource& source) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options{TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree};
    if (!options) return {nullptr, TIFFClose};
    // Without these, libtiff prints to standard error.
    const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(limits::decoder_block));
    return {TIFFClientOpenExt("image", "rm", &source, TiffSource::read, TiffSource::write, TiffSource::seek,
                              TiffSource::close, TiffSource::size, nullptr, nullptr, options.get()),
            TIFFClose};
}

/// libtiff premultiplies straight alpha, which loses the colours of faint pixels. Told that the alpha is
/// premultiplied already, it leaves them alone. Returns whether it really is.
bool keep_colours(TIFF* tiff) {
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0) return false;
    if (kinds[0] != EXTRASAMPLE_UNASSALPHA) return kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    std::vector<std::uint16_t> claimed(kinds, kinds + count);
    claimed[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed.data());
    return false;
}

} // namespace

Decoded decode_tiff(std::string_view bytes, std::size_t room) {
    TiffSource source{bytes};
    const TiffFile tiff = open_tiff(source);
    if (!tiff) return {.fault = "is a broken TIFF"};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    if (std::string why = why_too_large(width, height, room); !why.empty()) return {.fault = std::move(why)};

    Decoded out{{{}, static_cast<int>(width), static_cast<int>(height)}, {}, keep_colours(tiff.get())};
    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return {.fault = "is a TIFF that is broken, or of a kind that libtiff cannot read"};
    out.image.rgba.reserve(4 * pixels.size());
    for (const std::uint32_t pixel : pixels)
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            out.image.rgba.push_back(static_cast<std::uint8_t>(pixel >> shift));
    return out;
}

} // namespace wick::detail::importing
