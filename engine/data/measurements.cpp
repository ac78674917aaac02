#include "engine/data/measurements.h"

#include "engine/base/parallel.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace daub {
namespace {

/// How often the lines through all pixel centres enter a region.
struct Intercepts {
    int rows = 0;
    int columns = 0;
    int diagonals = 0; ///< Of both directions.
};

struct AreaMoments {
    double area = 0;
    Position centroid;
    double xx = 0;
    double xy = 0;
    double yy = 0;
};

/// How many pixels have one of the runs in the row above, that many columns to the side.
int continuedFromAbove(const Runs& runs, int shift) {
    int count = 0;
    std::size_t first = 0;
    for (const PixelRun& run : runs) {
        while (runs[first].y < run.y - 1 || (runs[first].y < run.y && runs[first].end + shift <= run.begin)) {
            ++first;
        }
        for (std::size_t above = first; runs[above].y < run.y && runs[above].begin + shift < run.end;
             ++above) {
            count += lesser(run.end, runs[above].end + shift) - greater(run.begin, runs[above].begin + shift);
        }
    }
    return count;
}

Intercepts interceptsOf(const Runs& runs) {
    const int area = areaOf(runs);
    return {static_cast<int>(runs.size()), area - continuedFromAbove(runs, 0),
            2 * area - continuedFromAbove(runs, -1) - continuedFromAbove(runs, 1)};
}

/// Each count times its lines' spacing and its share of the angles.
double croftonPerimeter(Intercepts counts, double pixelWidth, double pixelHeight) {
    const double slope = std::atan2(pixelHeight, pixelWidth);
    return slope * counts.rows * pixelHeight + (std::numbers::pi / 2 - slope) * counts.columns * pixelWidth +
           std::numbers::pi / 4 * counts.diagonals * pixelWidth * std::sin(slope);
}

/// The sums are of whole numbers about the first pixel, so that symmetry comes out exactly.
AreaMoments momentsOf(const Runs& runs) {
    const Point origin{runs.front().begin, runs.front().y};
    double count = 0;
    Position sum;
    AreaMoments squares;
    for (const PixelRun& run : runs) {
        const double length = run.end - run.begin;
        const double x = (run.begin + run.end - 1) / 2.0 - origin.x;
        const double y = run.y - origin.y;
        count += length;
        sum = {sum.x + length * x, sum.y + length * y};
        squares.xx += length * x * x + length * (length * length - 1) / 12;
        squares.xy += length * x * y;
        squares.yy += length * y * y;
    }
    const auto central = [&](double square, double first, double second) {
        return (count * square - first * second) / (count * count);
    };
    return {count,
            {origin.x + sum.x / count, origin.y + sum.y / count},
            central(squares.xx, sum.x, sum.x),
            central(squares.xy, sum.x, sum.y),
            central(squares.yy, sum.y, sum.y)};
}

Shape shapeFrom(const AreaMoments& moments, Intercepts intercepts, double pixelWidth, double pixelHeight) {
    using std::numbers::pi;
    const double xx = moments.xx * pixelWidth * pixelWidth;
    const double xy = moments.xy * pixelWidth * pixelHeight;
    const double yy = moments.yy * pixelHeight * pixelHeight;
    const double spread = std::hypot((xx - yy) / 2, xy);
    const double area = moments.area * pixelWidth * pixelHeight;
    const double perimeter = croftonPerimeter(intercepts, pixelWidth, pixelHeight);
    return {area,
            perimeter,
            std::sqrt(4 * area / pi),
            4 * std::sqrt((xx + yy) / 2 + spread),
            4 * std::sqrt(std::max((xx + yy) / 2 - spread, 0.0)),
            xx == yy && xy == 0 ? -pi / 4 : std::atan2(2 * xy, yy - xx) / 2,
            4 * pi * area / (perimeter * perimeter)};
}

double sumOver(const Runs& runs, ConstFloatPlanes samples, int channel) {
    double sum = 0;
    for (const PixelRun& run : runs) {
        const float* row = samples.row(run.y, channel);
        sum += std::transform_reduce(row + run.begin, row + run.end, 0.0, std::plus(),
                                     [](double value) { return value; });
    }
    return sum;
}

} // namespace

std::vector<Measurements> measure(const Objects& objects, const Image& image,
                                  const std::optional<Calibration>& pixelSize) {
    std::vector<Measurements> all(objects.size());
    forEachIndex(static_cast<int>(objects.size()), [&](int index) {
        const Runs& runs = objects[index].runs;
        const AreaMoments moments = momentsOf(runs);
        const Intercepts intercepts = interceptsOf(runs);
        Measurements& own = all[index];
        own.centroid = moments.centroid;
        own.box = boxOf(runs);
        own.touchesEdge = touchesEdge(own.box, image.size());
        own.inPixels = shapeFrom(moments, intercepts, 1, 1);
        own.calibrated = pixelSize
                             ? shapeFrom(moments, intercepts, pixelSize->pixelWidth, pixelSize->pixelHeight)
                             : own.inPixels;
        for (int channel = 0; channel < image.channels(); ++channel) {
            own.means.push_back(sumOver(runs, image.samples().view(), channel) / moments.area *
                                image.details().fullScale);
        }
    });
    return all;
}

double perimeterOf(const Runs& runs) {
    return croftonPerimeter(interceptsOf(runs), 1, 1);
}

} // namespace daub
