#include "engine/cues/encoders/stroke_masks.h"

#include "engine/compute/formulas/token_jobs.h"
#include "engine/cues/density/label_samples.h"
#include "engine/cues/shared_planes.h"

#include <algorithm>

namespace daub {
namespace {

MaskPixels maskLattice() {
    constexpr int spacing = 8;
    MaskPixels pixels;
    for (int y = spacing / 2; y < maskGrid.height; y += spacing) {
        for (int x = spacing / 2; x < maskGrid.width; x += spacing) {
            pixels.push_back({x, y});
        }
    }
    return pixels;
}

/// Such a stroke mostly mends a boundary, where a prompt could mean the thing on either side.
bool isTouchUp(const Stroke& stroke, const Stroke& largest, Size working) {
    return 4 * stroke.size() < largest.size() && 1200 * stroke.size() < working.area();
}

/// Each pixel, and then those a little way off to each side of it.
MaskPixels withSurroundings(const MaskPixels& pixels, int reach) {
    MaskPixels all;
    for (const Point pixel : pixels) {
        for (const Point step : {Point{0, 0}, {reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}}) {
            all.push_back({clamped(pixel.x + step.x, 0, sam::maskSide - 1),
                           clamped(pixel.y + step.y, 0, sam::maskSide - 1)});
        }
    }
    return all;
}

constexpr int surroundingCount = 5;

/// The pixels whose `each` log odds are all positive. Those begin at `logOdds`, which moves past them.
MaskPixels coveredPixels(const float*& logOdds, const MaskPixels& pixels, int each = 1) {
    MaskPixels covered;
    for (const Point pixel : pixels) {
        if (std::all_of(logOdds, logOdds + each, [](float value) { return value > 0; })) {
            covered.push_back(pixel);
        }
        logOdds += each;
    }
    return covered;
}

} // namespace

bool StrokeMasks::applies(const Inputs& inputs, const Features& features, int labels) {
    return weighsCues(inputs, features, labels) && labels <= mostPrompts &&
           !SharedPlanes::areCalledFor(inputs) && !inputs.trained && inputs.embeddings &&
           inputs.embeddings->samWeights;
}

void StrokeMasks::update(const Inputs& inputs, const Evidence& /*earlier*/) {
    mSource.beginEdit(inputs.embeddings);
    mStep = Step::Request;
}

void StrokeMasks::advance() {
    if (mStep == Step::Request) {
        requestStrokes();
        mBest.clear(static_cast<int>(mPaint.size()));
        mStep = Step::Answer;
    } else if (!mRequests.empty()) {
        if (const std::optional<ConstFloatPlanes> mask = maskForStroke(mRequests.back())) {
            mBest.raise(mRequests.back().plane, *mask);
        }
        mRequests.pop_back();
    } else {
        giveRestToBackground();
        mBest.resample(mScene.features.planes.size());
        mStep = Step::Done;
    }
}

/// People paint every thing that they want, but only some of what surrounds it. So what no mask claims most
/// likely belongs to the label whose masks hold most of the frame.
void StrokeMasks::giveRestToBackground() {
    constexpr int near = 2;
    constexpr int far = sam::maskSide - 1 - near;
    MaskPixels frame;
    for (int along = near; along < far; ++along) {
        frame.insert(frame.end(), {{along, near}, {along, far}, {near, along}, {far, along}});
    }
    const Raster<float> masks = featuresAt(mScene.backend, mBest.onMaskGrid(), frame);
    std::vector<std::size_t> onFrame(masks.count());
    const float* next = masks.values().data();
    std::ranges::generate(onFrame, [&] { return coveredPixels(next, frame).size(); });
    if (const auto most = std::ranges::max_element(onFrame); *most > 0) {
        mScene.backend.run(ClaimRestJob{mBest.onMaskGrid(), static_cast<int>(most - onFrame.begin())},
                           maskGrid);
    }
}

void StrokeMasks::requestStrokes() {
    const LabelMap& painted = mScene.strokes.working();
    std::vector<std::vector<Stroke>> byLabel;
    mPaint.clear();
    mTouchUps.clear();
    for (const LabelId label : mScene.strokes.labels()) {
        std::vector<Stroke>& strokes = byLabel.emplace_back(mScene.strokes.strokesOf(label));
        std::ranges::stable_sort(strokes, std::greater(), &Stroke::size);
        strokes.resize(std::min<std::size_t>(strokes.size(), mostPrompts));
        mPaint.emplace_back();
        mTouchUps.emplace_back();
        for (const Stroke& stroke : strokes) {
            MaskPixels& paint =
                (isTouchUp(stroke, strokes.front(), painted.size()) ? mTouchUps : mPaint).back();
            std::ranges::copy(onMaskGrid(stroke, painted.size(), 32), std::back_inserter(paint));
        }
    }
    // The labels take turns, each with its longest strokes first.
    mRequests.clear();
    for (std::size_t turn = 0; turn < mostPrompts; ++turn) {
        for (int plane = 0; plane < std::ssize(byLabel) && mRequests.size() < mostPrompts; ++plane) {
            if (turn < byLabel[plane].size()) {
                const Stroke& stroke = byLabel[plane][turn];
                Request request{plane,
                                onMaskGrid(stroke, painted.size(), 256),
                                {},
                                isTouchUp(stroke, byLabel[plane].front(), painted.size())};
                addMarks(request.prompt, request.paint, 5, Prompt::Role::Inside);
                mRequests.push_back(std::move(request));
            }
        }
    }
}

/// The mask that best covers the stroke and avoids other labels' paint. If even that one does not avoid it,
/// SAM is asked again and told where it went wrong. A touch-up gets only a mask that surrounds it and has no
/// other paint.
std::optional<ConstFloatPlanes> StrokeMasks::maskForStroke(const Request& request) {
    const MaskPixels others = allBut(mPaint, request.isTouchUp ? std::nullopt : std::optional(request.plane));
    const MaskPixels touchUps = allBut(mTouchUps, request.plane);
    const MaskPixels lattice = maskLattice();
    ConstFloatPlanes best;
    float bestMerit = std::numeric_limits<float>::lowest();
    MaskPixels trespassed;
    // Each reading waits for a GPU, so all are taken at once. A touch-up speaks against a mask only if it
    // lies well inside.
    const MaskPixels probes =
        allBut(std::array{request.paint, others, withSurroundings(touchUps, 4), lattice}, std::nullopt);
    const auto consider = [&](const Masks& masks) {
        const Raster<float> logOdds = featuresAt(mScene.backend, masks.logOdds.view(), probes);
        const float* next = logOdds.values().data();
        for (int mask = 0; mask < Masks::count; ++mask) {
            const MaskPixels onStroke = coveredPixels(next, request.paint);
            MaskPixels onOthers = coveredPixels(next, others);
            std::ranges::copy(coveredPixels(next, touchUps, surroundingCount), std::back_inserter(onOthers));
            const MaskPixels inImage = coveredPixels(next, lattice);
            // Covering a whole stroke of another label is as bad as missing the own one. Of masks that do
            // neither, a whole is more often meant than its part.
            const float merit =
                static_cast<float>(onStroke.size()) / static_cast<float>(request.paint.size()) -
                static_cast<float>(onOthers.size()) / 32 + 0.2F * masks.quality[mask] +
                0.3F * std::sqrt(static_cast<float>(inImage.size()) / static_cast<float>(lattice.size()));
            if (best.data == nullptr || merit > bestMerit) {
                bestMerit = merit;
                best = masks.logOdds.view().slice(mask);
                trespassed = onOthers;
            }
        }
    };
    consider(mSource.masksFor(request.prompt));
    if (request.isTouchUp) {
        const Raster<float> depths = featuresAt(mScene.backend, best, withSurroundings(request.paint, 2));
        const float* next = depths.values().data();
        const bool liesInside =
            2 * coveredPixels(next, request.paint, surroundingCount).size() > request.paint.size();
        return trespassed.empty() && liesInside ? std::optional(best) : std::nullopt;
    }
    constexpr std::size_t overshoot = 6;
    if (trespassed.size() > overshoot) {
        Prompt warned = request.prompt;
        addMarks(warned, trespassed, 6, Prompt::Role::Outside);
        consider(mSource.masksFor(warned));
    }
    return best;
}

CueKind strokeMasksCue() {
    return {.name = CueName::StrokeMasks,
            .lane = Lane::Masks,
            .reads = {onInput<&Inputs::embeddings>},
            .prepare = makeCue<StrokeMasks>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    // The decoder's weights and working space, and the answers to two edits.
                    constexpr std::size_t fixed =
                        (24 << 20) + maskGrid.area() * Masks::count * 6 * StrokeMasks::mostPrompts;
                    return parameters.uses(Encoders::Sam2)
                               ? fixed + (paddedArea(working) + maskGrid.area()) * labels
                               : 0;
                },
            .applies = StrokeMasks::applies};
}

} // namespace daub
