// SAM's masks that the regions prompt, as the earlier evidence and the strokes' masks suggest them.
#include "engine/base/parallel.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/token_jobs.h"
#include "engine/cues/encoders/stroke_masks.h"

#include <algorithm>

namespace daub {
namespace {

MaskPixels within(MaskPixels paint, const std::vector<Point>& region) {
    std::erase_if(paint, [&](Point pixel) {
        return !std::ranges::binary_search(
            region, pixel, [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
    });
    return paint;
}

class RegionMasks : public Cue {
public:
    explicit RegionMasks(const CueScene& scene)
        : mBackend(scene.backend), mStrokeMasks(*scene.find<StrokeMasks>()), mBest(scene.backend) {}

    void update(const Inputs& /*inputs*/, const Evidence& earlier) override {
        mEarlier = earlier.logOdds;
        mRequests.clear();
        mStep = Step::Request;
    }

    void advance() override {
        if (mStep == Step::Request) {
            mBest.clear(mEarlier.count);
            requestRegions();
            mStep = Step::Answer;
        } else if (!mRequests.empty()) {
            const auto& [plane, prompt] = mRequests.back();
            mBest.raise(plane, mStrokeMasks.source().masksFor(prompt).logOdds.view());
            mRequests.pop_back();
        } else {
            mBest.resample(mEarlier.size);
            mStep = Step::Done;
        }
    }

    bool done() const override { return mStep == Step::Done; }
    Evidence evidence() const override { return {mBest.onWorkingGrid()}; }

private:
    enum class Step { Request, Answer, Done };
    struct Request {
        int plane;
        Prompt prompt;
    };

    /// Planes by the earlier evidence and the strokes' masks together.
    LabelMap guess() const {
        DeviceRaster<float> resampled(mBackend, maskGrid, mEarlier.count);
        mBackend.run(ResampleJob{mEarlier, Placement::spanning(maskGrid, mEarlier.size), resampled.view()},
                     maskGrid, resampled.count());
        DeviceRaster<LabelId> planes(mBackend, maskGrid);
        mBackend.run(GuessRegionsJob{resampled.view(), mStrokeMasks.logOddsOnMaskGrid(), planes.view()},
                     maskGrid);
        return download(mBackend, planes.view());
    }

    void requestRegions() {
        const LabelMap planes = guess();
        const std::size_t mostEach = lesser(3, StrokeMasks::mostPrompts / mEarlier.count);
        std::vector<std::vector<Request>> byPlane(mEarlier.count);
        forEachIndex(mEarlier.count, [&](int plane) {
            std::vector<std::vector<Point>> regions =
                findConnected(planes, static_cast<LabelId>(1 + plane), Touching::AtSides);
            std::ranges::stable_sort(regions, std::greater(), &std::vector<Point>::size);
            std::vector<Request>& own = byPlane[plane];
            for (const std::vector<Point>& region : regions) {
                MaskPixels paint = within(mStrokeMasks.paint()[plane], region);
                if (paint.empty()) {
                    paint = within(mStrokeMasks.touchUps()[plane], region);
                }
                if (!paint.empty() && own.size() < mostEach) {
                    own.push_back(
                        {plane, promptForRegion(region, paint, allBut(mStrokeMasks.paint(), plane))});
                }
            }
        });
        for (std::vector<Request>& own : byPlane) {
            std::ranges::move(own, std::back_inserter(mRequests));
        }
    }

    Backend& mBackend;
    StrokeMasks& mStrokeMasks;
    BestMasks mBest;
    ConstFloatPlanes mEarlier;
    Step mStep = Step::Request;
    std::vector<Request> mRequests;
};

} // namespace

CueKind regionMasksCue() {
    return {.name = CueName::RegionMasks,
            .follows = {CueName::StrokeMasks, CueName::Density, CueName::Context},
            .lane = Lane::Masks,
            .reads = {},
            .prepare = makeCue<RegionMasks>,
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.uses(Encoders::Sam2)
                               ? (paddedArea(working) + 2 * maskGrid.area()) * labels
                               : 0;
                },
            .applies = StrokeMasks::applies};
}

} // namespace daub
