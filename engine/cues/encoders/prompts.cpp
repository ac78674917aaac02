#include "engine/cues/encoders/prompts.h"

#include "engine/base/parallel.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/compute/formulas/token_jobs.h"
#include "engine/cues/density/label_samples.h"
#include "engine/cues/shared_planes.h"

#include <algorithm>

namespace daub {
namespace {

constexpr Size maskGrid{sam::maskSide, sam::maskSide};
constexpr float leastLogOdds = -12;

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

MaskPixels within(MaskPixels paint, const std::vector<Point>& region) {
    std::erase_if(paint, [&](Point pixel) {
        return !std::ranges::binary_search(
            region, pixel, [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
    });
    return paint;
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

void Prompts::update(const Inputs& inputs, const Evidence& earlier) {
    if (inputs.embeddings != mEmbeddings) {
        mDecoder.reset();
        mAnswers.clear();
        mEmbeddings = inputs.embeddings;
    }
    mEarlier = earlier.logOdds;
    mStep = Step::Start;
}

void Prompts::advance() {
    if (mStep == Step::Start) {
        std::erase_if(mAnswers, [](Answer& answer) { return !std::exchange(answer.isInUse, false); });
        requestStrokes();
        clearBest();
        mStep = Step::Strokes;
    } else if (!mRequests.empty()) {
        const Request& request = mRequests.back();
        if (const std::optional<ConstFloatPlanes> mask =
                mStep == Step::Strokes ? maskForStroke(request)
                                       : masksFor(request.prompt).logOdds.view().slice(0)) {
            mScene.backend.run(RaiseJob{*mask, mBest.view().slice(request.plane)}, mask->size);
        }
        mRequests.pop_back();
    } else if (mStep == Step::Strokes) {
        giveRestToBackground();
        mStrokeMasks = bestOnWorkingGrid();
        requestRegions();
        clearBest();
        mStep = Step::Regions;
    } else {
        mRegionMasks = bestOnWorkingGrid();
        mStep = Step::Done;
    }
}

void Prompts::clearBest() {
    mBest.reshape(mScene.backend, maskGrid, mEarlier.count);
    mScene.backend.zeroBytes(asBytes(mBest.view()));
    mScene.backend.run(LinearJob{mBest.view(), 0, 0, leastLogOdds, mBest.view()}, maskGrid, mBest.count());
}

/// People paint every thing that they want, but only some of what surrounds it. So what no mask claims most
/// likely belongs to the label whose masks hold most of the frame.
void Prompts::giveRestToBackground() {
    constexpr int near = 2;
    constexpr int far = sam::maskSide - 1 - near;
    MaskPixels frame;
    for (int along = near; along < far; ++along) {
        frame.insert(frame.end(), {{along, near}, {along, far}, {near, along}, {far, along}});
    }
    const Raster<float> masks = featuresAt(mScene.backend, mBest.view(), frame);
    std::vector<std::size_t> onFrame(masks.count());
    const float* next = masks.values().data();
    std::ranges::generate(onFrame, [&] { return coveredPixels(next, frame).size(); });
    if (const auto most = std::ranges::max_element(onFrame); *most > 0) {
        mScene.backend.run(ClaimRestJob{mBest.view(), static_cast<int>(most - onFrame.begin())}, maskGrid);
    }
}

DeviceRaster<float> Prompts::bestOnWorkingGrid() const {
    DeviceRaster<float> target(mScene.backend, mEarlier.size, mBest.count());
    mScene.backend.run(ResampleJob{mBest.view(), Placement::spanning(target.size(), maskGrid), target.view()},
                       target.size(), target.count());
    return target;
}

void Prompts::requestStrokes() {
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

/// Planes by the earlier evidence and the strokes' masks together.
LabelMap Prompts::guess() const {
    DeviceRaster<float> resampled(mScene.backend, maskGrid, mEarlier.count);
    mScene.backend.run(ResampleJob{mEarlier, Placement::spanning(maskGrid, mEarlier.size), resampled.view()},
                       maskGrid, resampled.count());
    DeviceRaster<LabelId> planes(mScene.backend, maskGrid);
    mScene.backend.run(GuessRegionsJob{resampled.view(), mBest.view(), planes.view()}, maskGrid);
    return download(mScene.backend, planes.view());
}

void Prompts::requestRegions() {
    const LabelMap planes = guess();
    const std::size_t mostEach = lesser(3, mostPrompts / mEarlier.count);
    std::vector<std::vector<Request>> byPlane(mEarlier.count);
    forEachIndex(mEarlier.count, [&](int plane) {
        std::vector<std::vector<Point>> regions =
            findConnected(planes, static_cast<LabelId>(1 + plane), Touching::AtSides);
        std::ranges::stable_sort(regions, std::greater(), &std::vector<Point>::size);
        std::vector<Request>& own = byPlane[plane];
        for (const std::vector<Point>& region : regions) {
            MaskPixels paint = within(mPaint[plane], region);
            if (paint.empty()) {
                paint = within(mTouchUps[plane], region);
            }
            if (!paint.empty() && own.size() < mostEach) {
                own.push_back({plane, {}, promptForRegion(region, paint, allBut(mPaint, plane))});
            }
        }
    });
    for (std::vector<Request>& own : byPlane) {
        std::ranges::move(own, std::back_inserter(mRequests));
    }
}

const Masks& Prompts::masksFor(const Prompt& prompt) {
    if (!mDecoder) {
        mDecoder = std::make_unique<SamDecoder>(mScene.backend, *mEmbeddings->samWeights,
                                                mEmbeddings->untiledSam.empty() ? mEmbeddings->sam
                                                                                : mEmbeddings->untiledSam);
    }
    const auto found = std::ranges::find(mAnswers, prompt, &Answer::prompt);
    Answer& answer = found != mAnswers.end()
                         ? *found
                         : mAnswers.emplace_back(Answer{prompt, mDecoder->decode(prompt), true});
    answer.isInUse = true;
    return answer.masks;
}

/// The mask that best covers the stroke and avoids other labels' paint. If even that one does not avoid it,
/// SAM is asked again and told where it went wrong. A touch-up gets only a mask that surrounds it and has no
/// other paint.
std::optional<ConstFloatPlanes> Prompts::maskForStroke(const Request& request) {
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
    consider(masksFor(request.prompt));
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
        consider(masksFor(warned));
    }
    return best;
}

CueKind promptsCue() {
    return {.name = CueName::Prompts,
            .reads = {onInput<&Inputs::embeddings>},
            .prepare = makeCue<Prompts>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    // The decoder's weights and working space, and the answers to two edits.
                    constexpr std::size_t fixed =
                        (24 << 20) + maskGrid.area() * Masks::count * 6 * Prompts::mostPrompts;
                    return parameters.uses(Encoders::Sam2)
                               ? fixed + 3 * (paddedArea(working) + maskGrid.area()) * labels
                               : 0;
                },
            .applies =
                [](const Inputs& inputs, const Features& features, int labels) {
                    return weighsCues(inputs, features, labels) && labels <= Prompts::mostPrompts &&
                           !SharedPlanes::areCalledFor(inputs) && !inputs.trained && inputs.embeddings &&
                           inputs.embeddings->samWeights;
                }};
}

} // namespace daub
