#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

#include <openjpeg.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

namespace daub::io {
namespace {

bool isJp2(ByteView file) {
    using namespace std::string_view_literals;
    return asText(file).starts_with("\0\0\0\x0CjP  "sv);
}

bool isJpeg2000(ByteView file) {
    return isJp2(file) || asText(file).starts_with("\xFF\x4F\xFF\x51");
}

/// OpenJPEG's way into a file in memory.
class Jpeg2000Stream {
public:
    explicit Jpeg2000Stream(ByteView file) : mFile(file) {
        opj_stream_set_user_data(get(), this, nullptr);
        opj_stream_set_user_data_length(get(), file.size());
        opj_stream_set_read_function(get(), [](void* target, OPJ_SIZE_T count, void* data) {
            auto& self = *static_cast<Jpeg2000Stream*>(data);
            const ByteView rest = self.mFile.subspan(std::min(self.mPosition, self.mFile.size()));
            count = std::min(count, rest.size());
            std::memcpy(target, rest.data(), count);
            self.mPosition += count;
            return count > 0 ? count : static_cast<OPJ_SIZE_T>(-1);
        });
        opj_stream_set_skip_function(get(), [](OPJ_OFF_T count, void* data) {
            static_cast<Jpeg2000Stream*>(data)->mPosition += count;
            return count;
        });
        opj_stream_set_seek_function(get(), [](OPJ_OFF_T position, void* data) {
            static_cast<Jpeg2000Stream*>(data)->mPosition = position;
            return OPJ_TRUE;
        });
    }

    opj_stream_t* get() const { return mStream.get(); }

private:
    ByteView mFile;
    std::size_t mPosition = 0;
    std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> mStream{opj_stream_default_create(OPJ_TRUE),
                                                                         opj_stream_destroy};
};

/// As JPEG has it.
void turnLumaIntoRgb(Raster<float>& samples) {
    const std::size_t area = samples.size().area();
    for (float* pixel = samples.values().data(); pixel != samples.values().data() + area; ++pixel) {
        const float blue = pixel[area] - 0.5F;
        const float red = pixel[2 * area] - 0.5F;
        pixel[2 * area] = std::clamp(pixel[0] + 1.772F * blue, 0.0F, 1.0F);
        pixel[area] = std::clamp(pixel[0] - 0.344136F * blue - 0.714136F * red, 0.0F, 1.0F);
        pixel[0] = std::clamp(pixel[0] + 1.402F * red, 0.0F, 1.0F);
    }
}

StoredImage storedImageOf(const opj_image_t& image) {
    const std::span<const opj_image_comp_t> components(image.comps, image.numcomps);
    const opj_image_comp_t& first = components.front();
    const Size size{static_cast<int>(first.w), static_cast<int>(first.h)};
    const bool hasAlpha = components.size() > 1 && components.back().alpha != 0;
    const auto topOf = [](const opj_image_comp_t& component) {
        return std::ldexp(1.0, static_cast<int>(component.prec)) - 1;
    };
    StoredImage stored{
        .samples = Raster<float>(size, static_cast<int>(components.size()) - (hasAlpha ? 1 : 0)),
        .details = {.alpha = Raster<std::uint8_t>(size, hasAlpha ? 1 : 0), .fullScale = topOf(first)}};
    for (int plane = 0; const opj_image_comp_t& component : components) {
        const double top = topOf(component);
        for (std::size_t y = 0; y < first.h; ++y) {
            // Colour may have fewer samples than the brightness.
            const OPJ_INT32* row =
                component.data +
                std::min<std::size_t>(y * first.dy / component.dy, component.h - 1) * component.w;
            for (std::size_t x = 0; x < first.w; ++x) {
                const double value =
                    row[std::min<std::size_t>(x * first.dx / component.dx, component.w - 1)] / top;
                if (plane < stored.samples.count()) {
                    stored.samples.view().row(0, plane)[y * first.w + x] = static_cast<float>(value);
                } else {
                    stored.details.alpha.values()[y * first.w + x] = opacityOf(value);
                }
            }
        }
        ++plane;
    }
    if (stored.samples.count() == 3 &&
        (image.color_space == OPJ_CLRSPC_SYCC || components[1].dx != first.dx)) {
        turnLumaIntoRgb(stored.samples);
    }
    stored.details.colourProfile.assign(image.icc_profile_buf, image.icc_profile_buf + image.icc_profile_len);
    return stored;
}

StoredImage decodeJpeg2000(ByteView file) {
    const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
        opj_create_decompress(isJp2(file) ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K), opj_destroy_codec);
    const auto check = [](bool succeeded) {
        if (!succeeded) {
            throw Error("damaged JPEG 2000 (the file ends too early, or is corrupt)");
        }
    };
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    Jpeg2000Stream stream(file);
    opj_image_t* header = nullptr;
    const bool hasHeader = opj_setup_decoder(codec.get(), &parameters) != 0 &&
                           opj_read_header(stream.get(), codec.get(), &header) != 0;
    const std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image(header, opj_image_destroy);
    check(hasHeader);
    requireRoomFor(image->x1 - image->x0, image->y1 - image->y0, image->numcomps);
    check(opj_decode(codec.get(), stream.get(), image.get()) != 0 &&
          opj_end_decompress(codec.get(), stream.get()) != 0 &&
          std::all_of(image->comps, image->comps + image->numcomps, [](const opj_image_comp_t& component) {
              return component.data != nullptr && component.w > 0 && component.h > 0;
          }));
    return storedImageOf(*image);
}

} // namespace

ImageFormat jpeg2000Format() {
    return {{".jp2", ".j2k"}, isJpeg2000, onePage(decodeJpeg2000)};
}

} // namespace daub::io
