#include "gui/canvas/display_image.h"

#include "engine/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <lcms2.h>
#include <memory>

namespace daub::gui {
namespace {

/// A multiple of 255, so that 8-bit samples come through unchanged.
constexpr int toneSteps = 65535;

std::vector<std::uint8_t> toneCurve(double gamma) {
    std::vector<std::uint8_t> curve(toneSteps + 1);
    for (int step = 0; step <= toneSteps; ++step) {
        const float share = static_cast<float>(step) / toneSteps;
        curve[step] = nearestByte(255 * std::pow(share, static_cast<float>(1 / gamma)));
    }
    return curve;
}

/// To sRGB, which screens are taken to show. A profile that is damaged or not for RGB changes nothing.
void applyProfile(QImage& picture, const std::vector<std::uint8_t>& bytes) {
    using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
    const Profile own(cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
                      cmsCloseProfile);
    const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (!own || cmsGetColorSpace(own.get()) != cmsSigRgbData) {
        return;
    }
    const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
        cmsCreateTransform(own.get(), TYPE_RGBA_8, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL,
                           cmsFLAGS_NOCACHE),
        cmsDeleteTransform);
    uchar* pixels = picture.bits();
    forEachIndex(transform ? picture.height() : 0, [&](int y) {
        uchar* row = pixels + y * picture.bytesPerLine();
        cmsDoTransform(transform.get(), row, row, picture.width());
    });
}

} // namespace

DisplayMapping usualMapping(const Image& image) {
    DisplayMapping mapping{{0, image.channels() > 1 ? 1 : 0, image.channels() > 2 ? 2 : 0}, {}};
    for (int channel = 0; channel < image.channels(); ++channel) {
        mapping.levels.push_back(image.shownRange(channel));
    }
    return mapping;
}

QImage renderDisplay(const Image& image, const DisplayMapping& mapping, int cell) {
    const Raster<std::uint8_t>& alpha = image.details().alpha;
    const auto [width, height] = image.size().coarsened(cell);
    QImage picture(width, height, alpha.empty() ? QImage::Format_RGBX8888 : QImage::Format_RGBA8888);
    if (picture.isNull()) {
        throw std::bad_alloc();
    }
    const std::vector<std::uint8_t> curve = toneCurve(mapping.gamma);
    const std::uint8_t* tones = curve.data();
    for (int y = 0; y < height; ++y) {
        uchar* row = picture.scanLine(y);
        std::fill_n(reinterpret_cast<Rgba*>(row), width, Rgba{0, 0, 0, 255});
        for (int component = 0; component < 3; ++component) {
            const std::optional<int> channel = mapping.channels[component];
            if (!channel) {
                continue;
            }
            const auto [black, white] = mapping.levels[*channel];
            const float gain = toneSteps / (white - black);
            const float* source = image.samples().view().row(y * cell, *channel);
            for (int x = 0; x < width; ++x) {
                // In this order, the NaN of equal black and white points becomes 0.
                const float step = std::max(0.0F, (source[x * cell] - black) * gain + 0.5F);
                row[4 * x + component] = tones[static_cast<int>(std::min<float>(step, toneSteps))];
            }
        }
        for (int x = 0; x < width && !alpha.empty(); ++x) {
            row[4 * x + 3] = alpha(x * cell, y * cell);
        }
    }
    if (image.colourModel() == ColourModel::Srgb && !image.details().colourProfile.empty()) {
        applyProfile(picture, image.details().colourProfile);
    }
    if (!alpha.empty()) {
        picture.convertTo(QImage::Format_RGBA8888_Premultiplied);
    }
    return picture;
}

} // namespace daub::gui
