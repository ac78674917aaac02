#include "engine/workspace/evaluation/simulated_user.h"

#include "engine/compute/host_distance.h"
#include "engine/data/label_store.h"
#include "engine/data/strokes.h"
#include "engine/data/sweep.h"
#include "engine/workspace/evaluation/score.h"

namespace daub {
namespace {

constexpr double strokeLength = 30;
constexpr double brushDiameter = 5;
constexpr double farDistance = 50;
constexpr LabelId marked = 1;

double lengthUnitIn(Size size) {
    return std::sqrt(static_cast<double>(size.area()) / referenceSize.area());
}

void mark(std::span<const Point> pixels, LabelMap& mask) {
    for (const Point pixel : pixels) {
        mask(pixel.x, pixel.y) = marked;
    }
}

Raster<float> distancesToMarks(const LabelMap& mask) {
    Raster<float> distances(mask.size());
    distancesOnHost(mask.view(), marked, distances.view());
    return distances;
}

} // namespace

std::vector<TrueRegion> wrongRegions(const LabelMap& truth, const LabelMap& result) {
    LabelMap missed(truth.size());
    std::ranges::transform(
        truth.values(), result.values(), missed.values().begin(),
        [](LabelId wanted, LabelId found) { return isWrong(wanted, found) ? wanted : unpainted; });
    std::vector<TrueRegion> regions;
    for (const LabelId label : LabelStore(missed).labels()) {
        std::ranges::move(findConnected(missed, label, Touching::AtSides), std::back_inserter(regions));
    }
    return regions;
}

Point deepestPixel(const TrueRegion& region) {
    const auto [left, right] = std::ranges::minmax(region, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(region, {}, &Point::y);
    const Point corner{left.x - 1, top.y - 1};
    LabelMap outside({right.x - corner.x + 2, bottom.y - corner.y + 2}, 1, marked);
    Position sum;
    for (const Point pixel : region) {
        outside(pixel.x - corner.x, pixel.y - corner.y) = unpainted;
        sum = {sum.x + pixel.x, sum.y + pixel.y};
    }
    const Raster<float> depths = distancesToMarks(outside);
    const auto count = static_cast<double>(region.size());
    return *std::ranges::max_element(region, {}, [&](Point pixel) {
        const double dx = pixel.x - sum.x / count;
        const double dy = pixel.y - sum.y / count;
        return std::pair(depths(pixel.x - corner.x, pixel.y - corner.y), -(dx * dx + dy * dy));
    });
}

ShortStroke strokeIn(const TrueRegion& region, Point centre, const LabelMap& truth) {
    // The metric is shortest along the principal axis.
    const Metric metric = metricAlong({&region, 1});
    const double angle = std::atan2(-2 * metric.xy, metric.yy - metric.xx) / 2;
    const double unit = lengthUnitIn(truth.size());
    const auto along = [&](double distance) {
        return Position{centre.x + 0.5 + distance * std::cos(angle),
                        centre.y + 0.5 + distance * std::sin(angle)};
    };
    // A little less, or rounding would decide about the pixels at the very tips.
    const double reach = (strokeLength - brushDiameter) / 2 * unit - 0.001;
    const Sweep sweep(along(-reach), along(reach), brushDiameter * unit);
    ShortStroke stroke{centre, truth(centre.x, centre.y), {}};
    std::ranges::copy_if(region, std::back_inserter(stroke.pixels), [&](Point pixel) {
        return pixel == centre || sweep.covers({pixel.x + 0.5, pixel.y + 0.5});
    });
    return stroke;
}

ShortStroke strokeAt(Point centre, const LabelMap& truth) {
    const std::vector<TrueRegion> regions =
        findConnected(truth, truth(centre.x, centre.y), Touching::AtSides);
    const auto around = std::ranges::find_if(
        regions, [&](const TrueRegion& region) { return std::ranges::count(region, centre) > 0; });
    return strokeIn(*around, centre, truth);
}

std::optional<Point> randomFreePixel(const LabelMap& truth, const LabelMap& strokes,
                                     std::mt19937_64& random) {
    std::vector<Point> free;
    for (int y = 0; y < truth.size().height; ++y) {
        for (int x = 0; x < truth.size().width; ++x) {
            if (truth(x, y) != unpainted && strokes(x, y) == unpainted) {
                free.push_back({x, y});
            }
        }
    }
    // The standard's distributions differ between libraries.
    return free.empty() ? std::nullopt : std::optional(free[random() % free.size()]);
}

StrokeEffect effectOf(const ShortStroke& stroke, std::span<const TrueRegion> wrong, const LabelMap& truth,
                      const LabelMap& after) {
    LabelMap aim(truth.size());
    LabelMap wasWrong(truth.size());
    mark(stroke.pixels, aim);
    std::size_t aimedAt = 0;
    std::size_t mended = 0;
    for (const TrueRegion& region : wrong) {
        mark(region, wasWrong);
        if (std::ranges::any_of(region, [&](Point pixel) { return aim(pixel.x, pixel.y) == marked; })) {
            mark(region, aim);
            aimedAt += region.size();
            mended += std::ranges::count(region, stroke.label,
                                         [&](Point pixel) { return after(pixel.x, pixel.y); });
        }
    }
    StrokeEffect effect;
    if (aimedAt > 0) {
        effect.claimed = static_cast<double>(mended) / static_cast<double>(aimedAt);
    }
    const Raster<float> distances = distancesToMarks(aim);
    const double far = farDistance * lengthUnitIn(truth.size());
    for (std::size_t pixel = 0; pixel < truth.values().size(); ++pixel) {
        if (isWrong(truth.values()[pixel], after.values()[pixel]) && wasWrong.values()[pixel] != marked &&
            distances.values()[pixel] > far) {
            ++effect.spoiled;
        }
    }
    return effect;
}

} // namespace daub
