// How a Workspace comes by its results.
#include "engine/io/project/objects_json.h"
#include "engine/volumes/volume_sweep.h"
#include "engine/workspace/encoding.h"
#include "engine/workspace/workspace.h"

#include <algorithm>

namespace daub {
namespace {

/// A result that has been accepted leaves no doubt: each pixel's share is 1 for its label.
SoftLabels certainShares(const LabelMap& labels, const std::vector<LabelId>& ids) {
    SoftLabels soft{ids, Raster<float>(labels.size(), static_cast<int>(ids.size()))};
    for (int plane = 0; plane < soft.shares.count(); ++plane) {
        std::ranges::transform(labels.values(), soft.shares.view().row(0, plane),
                               [own = ids[plane]](LabelId id) { return id == own ? 1.0F : 0.0F; });
    }
    return soft;
}

} // namespace

Extras extrasFor(const io::ExportFormat& format, const TileJob& job) {
    return {format.needs,
            format.hasInstances,
            {},
            format.capacity == io::Capacity::Slides ? std::optional(job) : std::nullopt};
}

std::shared_ptr<const TrainedModel> Workspace::model(const Monitor& monitor) {
    return wantsModel() && !volume() ? mLearner.learn(mImages, parameters(), mShown, monitor) : nullptr;
}

void Workspace::rememberLessonsOf(const Workspace& other) {
    mLearner.remember(other.mLearner);
    mVolumeLearner.remember(other.mVolumeLearner);
}

Inputs Workspace::inputs(std::shared_ptr<const TrainedModel> trained) const {
    if (!isFrozen() && !hasImport()) {
        return {image(), scribbles(), parameters(), std::move(trained)};
    }
    Inputs bound{image(), isFrozen() ? mFrozen.labels : scribbles(), parameters()};
    bound.parameters.features.classifier = bound.parameters.features.autoDetail = false;
    return bound;
}

std::shared_ptr<const VoxelLesson> Workspace::lesson(const Monitor& monitor) {
    const bool isWanted = wantsModel() && (volume() || !image());
    return isWanted ? mVolumeLearner.learn(mImages, volume().get(), mShown, monitor) : nullptr;
}

VolumeInputs Workspace::volumeInputs(std::shared_ptr<const VoxelLesson> lesson) const {
    return {volume(), allScribbles(), parameters(), isFrozen() ? nullptr : std::move(lesson), mFrozen.labels};
}

Result Workspace::solveVolume(const Extras& extras, const Monitor& monitor) {
    if (extras.objects && parameters().objects.split.any()) {
        throw Error("objects that touch cannot be split in a volume or a slide");
    }
    VolumeInputs wanted = volumeInputs(isFrozen() ? nullptr : lesson(partOf(monitor, 0, 0)));
    wanted.tile = extras.tile;
    mVolumeSegmenter.setInputs(wanted);
    const bool isSmall = volume()->layout().frames == 1 && isOnePiece(wanted, 0);
    if (extras.tiles && !isFrozen() && (!isSmall || extras.tiles->shard.count > 1)) {
        return {.labels = {}, .tiles = solveTiles(mVolumeSegmenter, *extras.tiles, monitor)};
    }
    return VolumeSweep(mVolumeSegmenter, extras.soft.has_value()).finish(monitor);
}

ObjectInputs Workspace::objectInputs() const {
    const bool followsImport = hasImport() && !isFrozen();
    return {image(),
            scribbles(),
            background(),
            parameters().objects.split,
            retouch(),
            mShown ? mImages[*mShown].roster : Shared<Roster>(),
            (followsImport ? mImported : mFrozen).objects,
            followsImport ? mImported.labels : LabelStore()};
}

std::string Workspace::whyNoResult(const Monitor& monitor) {
    if (mShown && mImages[*mShown].withoutResult) {
        return "it was marked as done without a result";
    }
    return isFrozen() || hasImport() || paintedLabels().size() >= 2 || model(monitor) || lesson(monitor)
               ? ""
               : "fewer than two labels are painted on it, and on the other images";
}

Result Workspace::result(const Extras& extras, const Monitor& monitor, const LabelStore* strokes) {
    if (volume()) {
        return solveVolume(extras, monitor);
    }
    Result solved = solve(extras.soft, monitor, strokes);
    if (extras.objects ||
        std::ranges::count(retouch()->marks, ObjectMark::Kind::Deletion, &ObjectMark::kind) > 0) {
        ObjectInputs wanted = objectInputs();
        wanted.background = extras.background.value_or(background());
        FoundObjects found = findObjects(mBackends, solved.labels, wanted);
        if (wanted.background != unpainted) {
            vacate(solved.labels, found.deleted, found.objects, wanted.background);
        }
        solved.objects = std::move(found.objects);
    }
    return solved;
}

io::EncodedLabels Workspace::resultToKeep(const Monitor& monitor) {
    if (volume()) {
        return io::EncodedLabels(LabelStore(solveVolume({}, monitor).labels));
    }
    const LabelMap labels = solve({}, monitor, nullptr).labels;
    const ObjectInputs wanted = objectInputs();
    // Connected regions can be found again, whatever the version.
    const LabelSet toKeep = dividedLabels({.split = wanted.split, .kept = wanted.kept});
    Objects pieces = toKeep.none() ? Objects() : piecesOf(mBackends, labels, wanted);
    std::erase_if(pieces, [&](const Object& piece) { return !toKeep[piece.label]; });
    io::EncodedLabels kept{LabelStore(labels)};
    kept.keepObjects(io::encodeObjects(pieces));
    return kept;
}

void Workspace::prepareSegmenter(const Monitor& monitor, const LabelStore* strokes) {
    Inputs wanted{image(), strokes != nullptr ? *strokes : scribbles(), parameters(),
                  model(partOf(monitor, 0, 0.25))};
    wanted.embeddings = mSegmenter.inputs().image == image() ? mSegmenter.inputs().embeddings : nullptr;
    if (!isEncoded(wanted)) {
        wanted.embeddings = embeddingsFor(mBackends, wanted, partOf(monitor, 0.25, 0.5));
    }
    mSegmenter.setInputs(std::move(wanted));
}

Result Workspace::solve(std::optional<SoftKind> soft, const Monitor& monitor, const LabelStore* strokes) {
    if (isFrozen() || hasImport()) {
        const LabelStore labels =
            isFrozen() ? mFrozen.labels : mCorrector.corrected(image(), mImported.labels, scribbles());
        Result kept{labels.toMap()};
        kept.soft = soft ? certainShares(kept.labels, labels.labels()) : SoftLabels();
        return kept;
    }
    prepareSegmenter(monitor, strokes);
    while (isBusy(mSegmenter.phase())) {
        monitor(0.5);
        mSegmenter.advance();
    }
    return {mSegmenter.labels(), soft ? mSegmenter.softLabels(*soft) : SoftLabels()};
}

} // namespace daub
