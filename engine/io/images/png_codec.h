// libpng's state. Only the PNG reader and writer include this.
#pragma once

#include "engine/base/error.h"

#include <png.h>

namespace daub::io {

/// The key of a text chunk which says that 255 is a label in this file.
constexpr std::string_view labelMapKey = "Daub label ids";
constexpr double inchesPerMetre = 1 / 0.0254;

[[noreturn]] inline void throwPngError(png_structp /*codec*/, png_const_charp message) {
    throw Error(std::string("damaged PNG (") + message + ")");
}

// libpng only warns about ancillary data, such as a wrong colour profile.
inline void ignorePngWarning(png_structp /*codec*/, png_const_charp /*message*/) {}

/// Owns libpng's state for reading or for writing.
class PngCodec {
public:
    enum class Direction { Read, Write };

    explicit PngCodec(Direction direction)
        : mDirection(direction),
          mCodec((direction == Direction::Read ? png_create_read_struct : png_create_write_struct)(
              PNG_LIBPNG_VER_STRING, nullptr, throwPngError, ignorePngWarning)),
          mInfo(png_create_info_struct(mCodec)) {
        if (mInfo == nullptr) {
            destroy();
            throw std::bad_alloc();
        }
    }
    ~PngCodec() { destroy(); }
    PngCodec(const PngCodec&) = delete;
    PngCodec& operator=(const PngCodec&) = delete;

    png_structp get() const { return mCodec; }
    png_infop info() const { return mInfo; }

private:
    void destroy() {
        if (mDirection == Direction::Read) {
            png_destroy_read_struct(&mCodec, &mInfo, nullptr);
        } else {
            png_destroy_write_struct(&mCodec, &mInfo);
        }
    }

    Direction mDirection;
    png_structp mCodec;
    png_infop mInfo;
};

} // namespace daub::io
