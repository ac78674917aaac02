#include "engine/cues/context/image_cues.h"

#include "engine/compute/formulas/cue_jobs.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/kernel_table.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/cues/context/network.h"

#include <cmath>

namespace daub {
namespace {

// The network was trained with these.
// The broad widths over the density's. Shading varies within an object far more than hue does.
constexpr double lightnessBreadth = 5.7;
constexpr double chromaBreadth = 1.4;
constexpr double textureBreadth = 2.2;
/// For channels that are not known to be either.
constexpr double channelBreadth = 3;

constexpr int voterSpacing = 4;
constexpr float voteReach = 30;
constexpr int trainedTextureCount = 6;

DeviceRaster<float> averaged(Backend& backend, ConstFloatPlanes source, int cell) {
    DeviceRaster<float> target(backend, source.size.coarsened(cell), source.count);
    backend.run(BoxAverageJob{source, cell, target.view()}, target.size(), source.count);
    return target;
}

std::vector<Point> latticeOn(Size size) {
    std::vector<Point> pixels;
    for (int y = 0; y < size.height; y += voterSpacing) {
        for (int x = 0; x < size.width; x += voterSpacing) {
            pixels.push_back({x, y});
        }
    }
    return pixels;
}

} // namespace

ImageCues::ImageCues(Backend& backend, const Features& features, const DensitySettings& settings, int cell)
    : sigma(settings.sigma), beta(settings.beta),
      fineColour(averaged(backend, features.planes.view().slice(0, features.colourCount), cell)),
      coarseColour(averaged(backend, fineColour.view(), 2)),
      fineEdges(backend, fineColour.size(), Network::sharedFineCues),
      coarseEdges(backend, coarseColour.size(), Network::sharedFirstCues),
      points(backend, coarseColour.size(), features.planes.count() + 2),
      voterPixels(uploadRow<Point>(backend, latticeOn(points.size()))),
      voters(backend, voterPixels.size(), points.count()) {
    const Size size = points.size();
    const int colours = features.colourCount;
    const int textures = features.planes.count() - colours;
    backend.run(BoxAverageJob{features.planes.view(), 2 * cell, points.view()}, size, colours + textures);
    const auto divide = [&](int first, int count, double width) {
        const FloatPlanes planes = points.view().slice(first, count);
        backend.run(LinearJob{planes, 0, width > 0 ? static_cast<float>(1 / width) : 0, 0, planes}, size,
                    count);
    };
    if (features.isLab) {
        divide(0, 1, sigma * lightnessBreadth);
        divide(1, 2, sigma * chromaBreadth);
    } else {
        divide(0, colours, sigma * (colours == 1 ? lightnessBreadth : channelBreadth));
    }
    divide(colours, textures, beta * textureBreadth);
    backend.run(PositionJob{1 / voteReach, points.view().slice(colours + textures, 2)}, size, 2);
    backend.run(GatherFeaturesJob{points.view(), voterPixels.view().data, voters.view()}, voters.size(),
                voters.count());

    const auto contrast = static_cast<float>(features.edges.meanGradient + 0.01);
    const float textureContrast = 3.3F * std::sqrt(static_cast<float>(textures) / trainedTextureCount);
    const FloatPlanes edges = coarseEdges.view();
    backend.run(StepsJob{fineColour.view(), 2 * contrast, fineEdges.view()}, fineEdges.size(), 2);
    backend.run(HalveJob{fineEdges.view(), 1, edges.slice(0, 2)}, size, 2);
    backend.run(StepsJob{coarseColour.view(), 3 * contrast, edges.slice(2, 2)}, size, 2);
    backend.run(StepsJob{points.view().slice(colours, textures), textureContrast, edges.slice(4, 2)}, size,
                2);
}

} // namespace daub
