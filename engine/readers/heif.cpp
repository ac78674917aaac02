// HEIC and AVIF: of several images, the primary one.
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

#include <libheif/heif.h>

#include <algorithm>
#include <array>
#include <memory>

namespace daub::io {
namespace {

void checkHeif(const heif_error& error) {
    if (error.code != heif_error_Ok) {
        std::string cause = error.message;
        std::ranges::replace(cause, '\n', ' ');
        throw Error("damaged or unsupported HEIF (" + cause + ")");
    }
}

bool isHeif(ByteView file) {
    constexpr std::array<std::string_view, 6> brands{"ftypheic", "ftypheix", "ftypmif1",
                                                     "ftypmsf1", "ftypavif", "ftypavis"};
    return file.size() >= 12 && std::ranges::count(brands, asText(file).substr(4, 8)) > 0;
}

StoredImage decodeHeif(ByteView file) {
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> context(heif_context_alloc(),
                                                                              heif_context_free);
    checkHeif(heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr));
    heif_image_handle* primary = nullptr;
    checkHeif(heif_context_get_primary_image_handle(context.get(), &primary));
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(
        primary, heif_image_handle_release);
    requireRoomFor(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary), 4);

    // The library turns it upright.
    const bool isDeep = heif_image_handle_get_luma_bits_per_pixel(primary) > 8;
    const bool hasAlpha = heif_image_handle_has_alpha_channel(primary) != 0;
    const heif_chroma deep =
        hasAlpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
    heif_image* decoded = nullptr;
    checkHeif(heif_decode_image(primary, &decoded, heif_colorspace_RGB,
                                isDeep     ? deep
                                : hasAlpha ? heif_chroma_interleaved_RGBA
                                           : heif_chroma_interleaved_RGB,
                                nullptr));
    const std::unique_ptr<heif_image, decltype(&heif_image_release)> image(decoded, heif_image_release);

    constexpr heif_channel channel = heif_channel_interleaved;
    const int channels = hasAlpha ? 4 : 3;
    StoredImage stored =
        blankImage({heif_image_get_width(decoded, channel), heif_image_get_height(decoded, channel)},
                   channels, (1 << heif_image_get_bits_per_pixel_range(decoded, channel)) - 1);
    int stride = 0;
    const std::uint8_t* row = heif_image_get_plane_readonly(decoded, channel, &stride);
    for (int y = 0; y < stored.size().height; ++y, row += stride) {
        isDeep ? storeRow(reinterpret_cast<const std::uint16_t*>(row), channels, stored, y)
               : storeRow(row, channels, stored, y);
    }
    stored.lossy = true;
    Bytes& profile = stored.details.colourProfile =
        Bytes(heif_image_handle_get_raw_color_profile_size(primary));
    if (!profile.empty()) {
        checkHeif(heif_image_handle_get_raw_color_profile(primary, profile.data()));
    }
    return stored;
}

} // namespace

ImageFormat heifFormat() {
    return {{".heic", ".heif", ".avif"}, isHeif, onePage(decodeHeif)};
}

} // namespace daub::io
