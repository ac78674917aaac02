// Scanners' whole slides, through OpenSlide.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"

#include <openslide.h>
#include <tiffio.h>

#include <algorithm>
#include <cmath>

namespace daub::io {
namespace {

class SlideArray : public StoredArray {
public:
    SlideArray(const std::filesystem::path& path, Intent /*intent*/)
        : mSlide(openslide_open(path.c_str()), openslide_close) {
        check();
        for (int level = 0; level < openslide_get_level_count(mSlide.get()); ++level) {
            Indices& shape = mDescription.shapes.emplace_back(Indices{0, 0, 3});
            openslide_get_level_dimensions(mSlide.get(), level, &shape[1], shape.data());
        }
        const auto micrometres = [&](const char* name) {
            const char* text = openslide_get_property_value(mSlide.get(), name);
            return text == nullptr ? 0 : parseNumber<double>(text).value_or(0);
        };
        mDescription.axes = "YXS";
        mDescription.fullScale = 255;
        mDescription.isColour = true;
        mDescription.spacing = spacingFrom(
            {micrometres(OPENSLIDE_PROPERTY_NAME_MPP_X), micrometres(OPENSLIDE_PROPERTY_NAME_MPP_Y), 0},
            {"um", "um", "um"});
    }

    void read(int level, const ArrayWindow& window) override {
        const double downsample = openslide_get_level_downsample(mSlide.get(), level);
        const auto atFullSize = [&](std::int64_t place) {
            return std::llround(static_cast<double>(place) * downsample);
        };
        const Indices shape{window.count[0], window.count[1], 3};
        std::vector<std::uint32_t> pixels(shape[0] * shape[1]);
        openslide_read_region(mSlide.get(), pixels.data(), atFullSize(window.start[1]),
                              atFullSize(window.start[0]), level, shape[1], shape[0]);
        check();
        Bytes colours(3 * pixels.size());
        for (std::size_t index = 0; index < colours.size(); ++index) {
            // What was not scanned is transparent, and shows as the white of bare glass.
            const std::uint32_t pixel = pixels[index / 3];
            colours[index] =
                static_cast<std::uint8_t>((pixel >> (16 - 8 * (index % 3)) & 255) + 255 - (pixel >> 24));
        }
        copyChunk({colours.data(),
                   sampleTypeOf<std::uint8_t>,
                   {0, 255},
                   {window.start[0], window.start[1], 0},
                   shape},
                  window);
    }

private:
    void check() const {
        if (const char* problem = mSlide ? openslide_get_error(mSlide.get()) : "OpenSlide cannot open it") {
            throw Error("damaged or unsupported slide (" + std::string(problem) + ")");
        }
    }

    std::unique_ptr<openslide_t, decltype(&openslide_close)> mSlide;
};

constexpr std::array<std::string_view, 8> slideExtensions{".svs", ".ndpi", ".scn", ".mrxs",
                                                          ".vms", ".vmu",  ".bif", ".svslide"};

bool isSlide(const std::filesystem::path& path, ByteView start) {
    const bool mayBe = std::ranges::count(slideExtensions, extensionOf(path)) > 0 ||
                       asText(start).starts_with("II") || asText(start).starts_with("MM");
    const char* vendor = mayBe ? openslide_detect_vendor(path.c_str()) : nullptr;
    // A plain TIFF is read at its own depth, and with all its channels.
    return vendor != nullptr && std::string_view(vendor) != "generic-tiff";
}

} // namespace

ArrayFormat slideFormat() {
    // OpenSlide leaves libtiff to print these.
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    return {{slideExtensions.begin(), slideExtensions.end()}, isSlide, openAs<SlideArray>};
}

} // namespace daub::io
