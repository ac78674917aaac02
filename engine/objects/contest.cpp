#include "engine/objects/contest.h"

#include "engine/objects/growth.h"
#include "engine/objects/local_solve.h"

namespace daub {

void contest(const BackendChoice& backends, const Image& image, const Runs& region, std::span<Runs> strokes) {
    constexpr LabelId outside = labelIdCount - 1;
    constexpr int margin = 8;
    if (strokes.size() > 1 && strokes.size() < outside) {
        const Rect box = boxOf(region).withMargin(margin).clippedTo(image.size());
        const Point corner{box.x, box.y};
        LabelMap painted(box.size(), 1, outside);
        fill(painted, region, unpainted, corner);
        for (std::size_t index = 0; index < strokes.size(); ++index) {
            fill(painted, strokes[index], static_cast<LabelId>(index + 1), corner);
        }
        const LabelMap won = solveLocally(backends, image, box, painted);
        for (std::size_t index = 0; index < strokes.size(); ++index) {
            const Runs all =
                runsWhere(box, [&](int x, int y) { return won(x - box.x, y - box.y) == index + 1; });
            // An island of like colour within the rival is the rival's.
            for (const Runs& part : connectedParts(all)) {
                if (!intersection(part, strokes[index]).empty()) {
                    strokes[index] = united(strokes[index], part);
                }
            }
        }
    }
    Runs rest = region;
    for (const Runs& share : strokes) {
        rest = without(rest, share);
    }
    const Runs apart = growInto(rest, strokes);
    strokes.front() = united(strokes.front(), apart);
}

} // namespace daub
