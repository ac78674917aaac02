#include "engine/cues/encoders/prompting.h"

#include <algorithm>
#include <limits>

namespace daub {
namespace {

int squaredDistance(Point a, Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

std::size_t nearestOf(std::span<const Point> pixels, Point to) {
    return std::ranges::min_element(pixels, {}, [to](Point pixel) { return squaredDistance(pixel, to); }) -
           pixels.begin();
}

/// The one nearest to their mean.
Point middleOf(std::span<const Point> pixels) {
    const auto count = static_cast<int>(pixels.size());
    Point sum{count / 2, count / 2};
    for (const Point pixel : pixels) {
        sum = {sum.x + pixel.x, sum.y + pixel.y};
    }
    return pixels[nearestOf(pixels, {sum.x / count, sum.y / count})];
}

Prompt::Mark markAt(Point onMask, Prompt::Role role) {
    constexpr int cell = sam::pictureSide / sam::maskSide;
    return {{onMask.x * cell + cell / 2, onMask.y * cell + cell / 2}, role};
}

} // namespace

MaskPixels onMaskGrid(std::span<const Point> pixels, Size working, std::size_t most) {
    const auto along = [](int position, int length) {
        return static_cast<int>((position + 0.5) * sam::maskSide / length);
    };
    MaskPixels some(std::min(most, pixels.size()));
    for (std::size_t index = 0; index < some.size(); ++index) {
        const Point pixel = pixels[index * pixels.size() / some.size()];
        some[index] = {along(pixel.x, working.width), along(pixel.y, working.height)};
    }
    return some;
}

MaskPixels allBut(std::span<const MaskPixels> byPlane, std::optional<int> plane) {
    MaskPixels others;
    for (int other = 0; other < std::ssize(byPlane); ++other) {
        if (other != plane) {
            others.insert(others.end(), byPlane[other].begin(), byPlane[other].end());
        }
    }
    return others;
}

void addMarks(Prompt& prompt, std::span<const Point> pixels, int most, Prompt::Role role) {
    if (pixels.empty()) {
        return;
    }
    // Marks that lie closer than this say nothing new, so a click gets one.
    constexpr int leastDistance = 9;
    std::vector<Point> centres{middleOf(pixels)};
    const auto remoteness = [&](Point pixel) {
        return squaredDistance(pixel, centres[nearestOf(centres, pixel)]);
    };
    while (std::ssize(centres) < most) {
        const Point farthest = *std::ranges::max_element(pixels, {}, remoteness);
        if (remoteness(farthest) < leastDistance * leastDistance) {
            break;
        }
        centres.push_back(farthest);
    }
    // That found the ends and rims of strokes, which may overshoot.
    std::vector<MaskPixels> shares(centres.size());
    for (const Point pixel : pixels) {
        shares[nearestOf(centres, pixel)].push_back(pixel);
    }
    for (const MaskPixels& share : shares) {
        prompt.marks.push_back(markAt(middleOf(share), role));
    }
}

Prompt promptForRegion(std::span<const Point> region, std::span<const Point> own,
                       std::span<const Point> others) {
    constexpr float certainty = 5;
    Prompt prompt{.mask = Raster<float>({sam::maskSide, sam::maskSide}, 1, -certainty)};
    Point least = region.front();
    Point most = least;
    for (const Point pixel : region) {
        prompt.mask(pixel.x, pixel.y) = certainty;
        least = {lesser(least.x, pixel.x), lesser(least.y, pixel.y)};
        most = {greater(most.x, pixel.x), greater(most.y, pixel.y)};
    }
    addMarks(prompt, own, 6, Prompt::Role::Inside);

    MaskPixels nearby(others.begin(), others.end());
    std::ranges::stable_sort(nearby, {}, [&](Point pixel) {
        return squaredDistance(pixel, {clamped(pixel.x, least.x, most.x), clamped(pixel.y, least.y, most.y)});
    });
    const auto inBox = std::ranges::count_if(nearby, [&](Point pixel) {
        return pixel.x >= least.x && pixel.x <= most.x && pixel.y >= least.y && pixel.y <= most.y;
    });
    nearby.resize(std::max(inBox, std::ssize(nearby) / 3));
    addMarks(prompt, nearby, 4, Prompt::Role::Outside);
    prompt.marks.push_back(markAt(least, Prompt::Role::TopLeft));
    prompt.marks.push_back(markAt(most, Prompt::Role::BottomRight));
    return prompt;
}

} // namespace daub
