#include "engine/cues/shared_planes.h"

#include "engine/base/parallel.h"
#include "engine/cues/density/label_samples.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace daub {
namespace {

constexpr double cellCount = 4096;
constexpr int nearestContenders = 12;
/// A label further off contends too, if its squared misfit is so many times less than all of theirs.
constexpr float clearlyBetter = 3;
/// Added to each squared misfit, for noise.
constexpr float leastMisfit = 8;
constexpr int samplesPerLabel = 16;
/// A label that fits best in such a part of the cells may be the background, however faint its lead.
constexpr double widespread = 0.05;

/// Where one label is painted.
struct Paint {
    LabelId id;
    std::vector<Point> pixels;
    std::vector<Point> marks; ///< One pixel for each cell with any.
};

std::vector<Paint> paintByLabel(const LabelMap& painted, int cell) {
    std::vector<Paint> paints(labelIdCount);
    const Size cells = painted.size().coarsened(cell);
    for (int index = 0; index < static_cast<int>(cells.area()); ++index) {
        const Rect block = Rect{index % cells.width * cell, index / cells.width * cell, cell, cell}.clippedTo(
            painted.size());
        LabelSet marked;
        for (int y = block.y; y < block.bottom(); ++y) {
            for (int x = block.x; x < block.right(); ++x) {
                if (const LabelId id = painted(x, y); id != unpainted) {
                    paints[id].id = id;
                    paints[id].pixels.push_back({x, y});
                    if (!marked[id]) {
                        marked.set(id);
                        paints[id].marks.push_back({x, y});
                    }
                }
            }
        }
    }
    std::erase_if(paints, [](const Paint& paint) { return paint.pixels.empty(); });
    return paints;
}

/// The features at those pixels, in units of the density's widths.
Raster<float> scaledFeaturesAt(Backend& backend, const Features& features, const DensitySettings& settings,
                               std::span<const Point> pixels) {
    Raster<float> values = featuresAt(backend, features.planes.view(), pixels);
    for (int feature = 0; feature < values.count(); ++feature) {
        const double width = feature < features.colourCount ? settings.sigma : settings.beta;
        for (float& value : std::span(values.view().row(0, feature), pixels.size())) {
            value = width > 0 ? value / static_cast<float>(width) : 0;
        }
    }
    return values;
}

/// For each label, the squared distance from that column of `looks` to the nearest of its samples.
std::vector<float> misfitsOf(const Raster<float>& looks, int column, const Raster<float>& samples) {
    std::vector<float> sums(samples.size().width);
    for (int feature = 0; feature < looks.count(); ++feature) {
        const float own = looks(column, 0, feature);
        std::transform(sums.begin(), sums.end(), samples.view().row(0, feature), sums.begin(),
                       [own](float sum, float value) { return sum + (value - own) * (value - own); });
    }
    std::vector<float> misfits;
    for (auto first = sums.begin(); first != sums.end(); first += samplesPerLabel) {
        misfits.push_back(*std::min_element(first, first + samplesPerLabel));
    }
    return misfits;
}

/// The labels of one cell, as indices of their paint.
struct Standings {
    std::vector<std::uint8_t> order; ///< The contenders first, and the others by distance.
    int contenders = 0;
    std::uint8_t bestFit = 0;
    std::optional<std::uint8_t> fromAfar = {};

    void admit(std::uint8_t label) {
        const auto others = order.begin() + contenders;
        if (const auto found = std::find(others, order.end(), label); found != order.end()) {
            std::rotate(others, found, found + 1);
            ++contenders;
        }
    }
};

Standings standingsAt(Rect block, std::span<const Paint> paints, std::span<const float> misfits) {
    const Point middle{block.x + block.width / 2, block.y + block.height / 2};
    std::vector<std::int64_t> distances;
    for (const Paint& paint : paints) {
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        for (const Point mark : paint.marks) {
            const std::int64_t dx = mark.x - middle.x;
            const std::int64_t dy = mark.y - middle.y;
            least = std::min(
                least, block.size().contains({mark.x - block.x, mark.y - block.y}) ? 0 : dx * dx + dy * dy);
        }
        distances.push_back(least);
    }
    Standings standings{std::vector<std::uint8_t>(paints.size())};
    auto& [order, contenders, bestFit, fromAfar] = standings;
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int label) { return distances[label]; });
    contenders = std::clamp(nearestContenders, static_cast<int>(std::ranges::count(distances, 0)),
                            static_cast<int>(order.size()));

    const auto misfitOf = [&](int label) { return misfits[label] + leastMisfit; };
    const auto others = order.begin() + contenders;
    const auto nearby = std::ranges::min_element(order.begin(), others, {}, misfitOf);
    const auto likest = std::ranges::min_element(order, {}, misfitOf);
    bestFit = *likest;
    if (clearlyBetter * misfitOf(*likest) < misfitOf(*nearby)) {
        // Of those that fit about as well, position would favour the nearest.
        fromAfar =
            *std::find_if(others, likest, [&](int label) { return misfitOf(label) < 2 * misfitOf(*likest); });
    }
    return standings;
}

std::vector<Standings> standingsOfCells(Backend& backend, const Features& features,
                                        const DensitySettings& settings, std::span<const Paint> paints,
                                        int cell) {
    const Size size = features.planes.size();
    std::vector<Rect> blocks;
    std::vector<Point> middles;
    for (int y = 0; y < size.height; y += cell) {
        for (int x = 0; x < size.width; x += cell) {
            const Rect block = blocks.emplace_back(Rect{x, y, cell, cell}.clippedTo(size));
            middles.push_back({x + block.width / 2, y + block.height / 2});
        }
    }
    std::vector<Point> sampled;
    for (const Paint& paint : paints) {
        for (std::size_t sample = 0; sample < samplesPerLabel; ++sample) {
            sampled.push_back(paint.pixels[(2 * sample + 1) * paint.pixels.size() / 2 / samplesPerLabel]);
        }
    }
    const Raster<float> looks = scaledFeaturesAt(backend, features, settings, middles);
    const Raster<float> samples = scaledFeaturesAt(backend, features, settings, sampled);
    std::vector<Standings> all(blocks.size());
    forEachIndex(static_cast<int>(all.size()), [&](int index) {
        all[index] = standingsAt(blocks[index], paints, misfitsOf(looks, index, samples));
    });
    // What shows in the middle of one cell may reach into those around it.
    const Size cells = size.coarsened(cell);
    for (int index = 0; index < std::ssize(all); ++index) {
        for (int step = 0; step < 9; ++step) {
            const Point next{index % cells.width + step % 3 - 1, index / cells.width + step / 3 - 1};
            if (const auto label = all[index].fromAfar; label && cells.contains(next)) {
                all[next.y * cells.width + next.x].admit(*label);
            }
        }
    }
    return all;
}

/// Each label takes the first plane without a rival, so that a new one, whose id is the highest, moves few.
std::vector<int> choosePlanes(std::span<const Paint> paints, std::span<const Standings> cells,
                              const Parameters& parameters) {
    std::vector<LabelSet> rivals(paints.size());
    for (const Standings& standings : cells) {
        const std::span contenders = std::span(standings.order).first(standings.contenders);
        LabelSet together;
        std::ranges::for_each(contenders, [&](int label) { together.set(label); });
        std::ranges::for_each(contenders, [&](int label) { rivals[label] |= together; });
    }
    std::vector<LabelSet> members;
    std::vector<int> planes;
    for (std::size_t label = 0; label < paints.size(); ++label) {
        const auto fits = static_cast<double>(std::ranges::count(cells, label, &Standings::bestFit));
        const bool isAlone = parameters.perLabel.contains(paints[label].id) ||
                             fits > widespread * static_cast<double>(cells.size());
        auto plane = std::ranges::find_if(
            members, [&](const LabelSet& taken) { return !isAlone && (taken & rivals[label]).none(); });
        if (plane == members.end()) {
            plane = members.insert(plane, isAlone ? ~LabelSet() : LabelSet());
        }
        plane->set(label);
        planes.push_back(static_cast<int>(plane - members.begin()));
    }
    return planes;
}

} // namespace

bool SharedPlanes::areCalledFor(const Inputs& inputs) {
    return !inputs.trained && inputs.parameters.density.alpha > 0 &&
           inputs.strokes.labels().size() > mostUnshared;
}

SharedPlanes::SharedPlanes(Backend& backend, const Features& features, const LabelMap& painted,
                           const Parameters& parameters)
    : cell(static_cast<int>(std::ceil(std::sqrt(static_cast<double>(painted.size().area()) / cellCount)))) {
    const std::vector<Paint> paints = paintByLabel(painted, cell);
    const std::vector<Standings> cells =
        standingsOfCells(backend, features, parameters.density, paints, cell);
    const std::vector<int> planes = choosePlanes(paints, cells, parameters);
    for (std::size_t label = 0; label < paints.size(); ++label) {
        standIns[paints[label].id] = paints[std::ranges::find(planes, planes[label]) - planes.begin()].id;
    }
    owners = Raster<LabelId>(painted.size().coarsened(cell), std::ranges::max(planes) + 1);
    for (int index = 0; index < std::ssize(cells); ++index) {
        const auto [y, x] = std::div(index, owners.size().width);
        for (const int label : cells[index].order) {
            if (LabelId& owner = owners(x, y, planes[label]); owner == unpainted) {
                owner = paints[label].id;
            }
        }
    }
}

} // namespace daub
