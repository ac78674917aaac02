#include "engine/cues/classifier/feature_bank.h"

#include "engine/compute/formulas/bank_jobs.h"
#include "engine/compute/formulas/feature_jobs.h"

#include <algorithm>
#include <array>

namespace daub {
namespace {

constexpr int bankScales = 5;
/// What the blurs add up to.
constexpr std::array<float, bankScales> bankDeviations{0.707F, 1.225F, 2.345F, 4.637F, 9.247F};

struct BankFiller {
    Backend& backend;
    FeatureBank& bank;
    DeviceRaster<float> halfway = {};
    DeviceRaster<float> unlisted = {};
    DeviceRaster<float> products = {};

    /// From one scale to the next: binomial taps, twice as far apart each time. It may work in place.
    void blur(ConstFloatPlanes source, int scale, FloatPlanes target) {
        const int step = scale == 0 ? 1 : 1 << (scale - 1);
        const float far = scale == 0 ? 0 : 1.0F / 16;
        halfway.reshape(backend, source.size, source.count);
        backend.run(SpreadTapsJob{source, {step, 0}, 0.25F, far, halfway.view()}, source.size, source.count);
        backend.run(SpreadTapsJob{halfway.view(), {0, step}, 0.25F, far, target}, source.size, source.count);
    }

    void fill(int source, ConstFloatPlanes smooth) {
        using enum BankPlane::Kind;
        const Size size = smooth.size;
        const FloatPlanes planes = bank.planes.view();
        unlisted.reshape(backend, size);
        products.reshape(backend, size, 3);
        for (int scale = 0; scale < bankScales; ++scale) {
            const auto indexOf = [&](BankPlane::Kind kind) { return bank.indexOf({kind, source, scale}); };
            const FloatPlanes blurred =
                indexOf(Gaussian) < 0 ? unlisted.view() : planes.slice(indexOf(Gaussian));
            blur(smooth, scale, blurred);
            smooth = blurred;
            const Differences differences{smooth, greater(1, (1 << scale) / 4), bankDeviations[scale]};
            if (indexOf(Curvature) >= 0) {
                backend.run(CurvatureJob{differences, planes.slice(indexOf(Curvature), 2)}, size);
            }
            if (indexOf(Slope) >= 0) {
                backend.run(SlopeJob{differences, planes.slice(indexOf(Slope)), products.view()}, size);
            }
            if (indexOf(Structure) >= 0) {
                blur(products.view(), scale, products.view());
                blur(products.view(), scale + 1, products.view());
                backend.run(StructureJob{products.view(), planes.slice(indexOf(Structure), 2)}, size);
            }
        }
    }
};

} // namespace

std::vector<BankPlane> bankLayout(int colours, bool isLab, int filterChannels) {
    using enum BankPlane::Kind;
    const int firstSource = colours == 1 || isLab ? 0 : 1;
    const int sources = firstSource + colours;
    std::vector<BankPlane> layout;
    for (int source = firstSource; source < sources; ++source) {
        layout.push_back({Gaussian, source, 0});
    }
    layout.push_back({Value});
    for (int scale = 0; scale < bankScales; ++scale) {
        if (scale > 0 || firstSource > 0) {
            layout.push_back({Gaussian, 0, scale});
        }
        layout.push_back({Slope, 0, scale});
        layout.insert(layout.end(), 2, {Curvature, 0, scale});
        layout.insert(layout.end(), scale + 1 < bankScales ? 2 : 0, {Structure, 0, scale});
        // Many channels tell labels apart by themselves, and would take much memory.
        constexpr int fewChannels = 4;
        for (int source = 1; source < sources && scale > 0; ++source) {
            layout.insert(layout.end(), colours <= fewChannels || scale == 3 ? 1 : 0,
                          {Gaussian, source, scale});
            layout.insert(layout.end(), colours <= fewChannels && scale + 1 < bankScales ? 2 : 0,
                          {Curvature, source, scale});
        }
    }
    layout.insert(layout.end(), filterChannels, {Filter});
    return layout;
}

FeatureBank::FeatureBank(Backend& backend, ConstFloatPlanes colour, bool isLab, int filterChannels)
    : layout(bankLayout(colour.count, isLab, filterChannels)),
      planes(backend, colour.size, static_cast<int>(layout.size())) {
    const int firstSource = layout.front().source;
    const FloatPlanes lightness = planes.view().slice(indexOf({BankPlane::Kind::Value}));
    if (firstSource == 0) {
        copy(backend, colour.slice(0), lightness);
    } else {
        backend.run(ChannelMeanJob{colour, lightness}, colour.size);
    }
    BankFiller filler{backend, *this};
    filler.fill(0, lightness);
    for (int source = 1; source < firstSource + colour.count; ++source) {
        filler.fill(source, colour.slice(source - firstSource));
    }
}

int FeatureBank::indexOf(const BankPlane& plane) const {
    const auto found = std::ranges::find(layout, plane);
    return found == layout.end() ? -1 : static_cast<int>(found - layout.begin());
}

} // namespace daub
