#include "app/python/core/session.h"

#include "cuda/cuda_backend.h"
#include "engine/data/runs.h"
#include "engine/io/images/image_folder.h"

namespace daub::python {

void Session::announce(Change change, std::size_t /*index*/) {
    if (change == Change::Image || change == Change::Strokes || change == Change::Parameters ||
        change == Change::FrozenResult || change == Change::Turned) {
        mIsPrepared = false;
        mSweep.reset();
        mResult.reset();
    }
}

ImageLayout Session::layout() const {
    ImageLayout own = io::ExportItem{.source = {},
                                     .stem = {},
                                     .image = image(),
                                     .labels = {},
                                     .pixelSize = pixelSize(),
                                     .volume = volume()}
                          .layout();
    own.isColour = volume() ? own.isColour : image()->colourModel() == ColourModel::Srgb;
    return own;
}

void Session::takeStrokes(LabelStore strokes) {
    // As one gesture, these keep no history.
    constexpr auto only = static_cast<Gesture>(-1);
    const Parameters given = parameters();
    editAllScribbles(std::move(strokes), "Paint", only);
    // A new label starts without settings in the window, but here they may come first.
    adjustParameters(given);
}

bool Session::step(const Monitor& monitor) {
    if (mResult) {
        return false;
    }
    if (volume()) {
        if (!mSweep) {
            volumeSegmenter().setInputs(volumeInputs(lesson(monitor)));
            if (volumeSegmenter().inputs().labels().empty()) {
                throw Error("nothing is painted");
            }
            mSweep.emplace(volumeSegmenter());
        }
        try {
            mSweep->advance();
        } catch (const Error&) {
            mSweep.reset();
            throw;
        }
        if (!mSweep->isBusy()) {
            mResult = mSweep->finish();
            mSweep.reset();
        }
        return !mResult;
    }
    if (!isPlainPicture()) {
        mResult = result({.background = exportOptions().background}, monitor);
        return false;
    }
    if (!mIsPrepared) {
        prepareSegmenter(monitor);
        if (segmenter().inputs().labels().empty()) {
            throw Error("nothing is painted");
        }
        mIsPrepared = true;
    }
    segmenter().advance();
    return isBusy(segmenter().phase());
}

LabelMap Session::preview() {
    if (mResult || (mSweep && !mSweep->soFar().labels.empty())) {
        return (mResult ? *mResult : mSweep->soFar()).labels;
    }
    LabelMap labels(allScribbles().size(), allScribbles().depth());
    const Frame frame = mIsPrepared ? segmenter().frame({}) : Frame();
    if (frame.labels) {
        const Layer<LabelId>& layer = *frame.labels;
        forEachPixel(Rect{0, 0, labels.size().width, labels.size().height},
                     [&](int x, int y) { labels(x, y) = layer.host(x / layer.cell, y / layer.cell); });
    }
    return labels;
}

const Result& Session::settled(const Monitor& monitor) {
    while (step(monitor)) {
        monitor(0);
    }
    return mResult ? *mResult : mResult.emplace(Result{segmenter().labels()});
}

bool Session::copyLabelsOnGpu(LabelPlane target, const Monitor& monitor) {
    while (step(monitor)) {
        monitor(0);
    }
    const std::shared_ptr<Device> device = segmenter().device();
    if (!mIsPrepared || device->kind() != BackendKind::Cuda) {
        return false;
    }
    // The target's library may have handed out memory that its own stream is still using.
    waitForGpu();
    copy(*device, segmenter().labelsOnDevice(), target);
    device->finish();
    return true;
}

io::ExportOptions Session::exportOptions() const {
    const ObjectSettings& objects = parameters().objects;
    LabelId ground = chosenBackground.value_or(background());
    if (ground != unpainted && objects.split[ground]) {
        throw Error("label " + std::to_string(ground) + " cannot be split, since it is the background");
    }
    const auto whole =
        std::ranges::find_if(labels(), [&](const LabelInfo& label) { return !objects.split[label.id]; });
    if (ground == unpainted && !chosenBackground && objects.split.any() && whole != labels().end()) {
        ground = whole->id;
    }
    return {.labels = labels(), .background = ground, .filter = objects.filter};
}

io::ExportItem Session::exportItem(const Extras& wanted, const Monitor& monitor) {
    Extras extras = wanted;
    extras.background = exportOptions().background;
    const bool needsMore = extras.soft || (extras.objects && (!volume() || parameters().objects.split.any()));
    mSweep.reset();
    Result solved = needsMore ? result(extras, monitor) : settled(monitor);
    const std::optional<std::size_t> index = shown();
    const std::filesystem::path file = index ? entry(*index).path : "image";
    return {.source = index && !entry(*index).embedded ? file : "",
            .stem = io::stemOf(file),
            .image = image(),
            .labels = std::move(solved.labels),
            .soft = std::move(solved.soft),
            .objects = std::move(solved.objects),
            .band = retouch()->band,
            .pixelSize = pixelSize(),
            .volume = volume()};
}

} // namespace daub::python
