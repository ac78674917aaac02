#pragma once

#include "engine/stages/stepped_solver.h"
#include "engine/volumes/volume_segmenter.h"

namespace daub {

/// Whether a frame has several slices, and is small enough that all its labels are kept.
bool isKeptWhole(const Volume& volume);

/// Solves the section of a volume or a slide that is in sight, and then the rest of its frame if that is of a
/// size to keep. To its user, that section is the image.
class SectionSolver final : public SteppedSolver {
public:
    explicit SectionSolver(BackendChoice backends) : mSegmenter(std::move(backends)) {}

    /// Another section of a frame that is solved costs nothing.
    void setInputs(VolumeInputs inputs, const Region& section);

    void advance(int iterationLimit) override;
    Phase phase() const override { return progress().phase; }
    Progress progress() const override;
    bool hasResult() const override { return mWhole || mInSight; }
    Frame frame(const FrameRequest& request) override;
    std::optional<Probe> probe(Point pixel) override;
    LabelMap labels() override;
    std::vector<Doubt> doubts(int most) override;
    std::shared_ptr<Device> device() const override { return mSegmenter.device(); }
    const std::string& notice() const override { return mSegmenter.notice(); }

    /// All of the frame; null until it is solved, and for slides.
    const std::shared_ptr<const RegionLabels>& whole() const { return mWhole; }

private:
    void beginWhole();
    const RegionLabels& best() const { return mWhole ? *mWhole : *mInSight; }
    LabelMap inSection(const LabelMap& planes, std::optional<Rect> part = {}) const;

    VolumeSegmenter mSegmenter;
    Region mSection;
    int mLevel = 0; ///< The inputs' own.
    bool mIsOnWhole = false;
    std::optional<RegionLabels> mInSight;
    std::shared_ptr<const RegionLabels> mWhole;
};

} // namespace daub
