#include "gui/tasks/result_thumbnails.h"

#include "engine/io/images/png.h"

#include <QScopeGuard>

namespace daub::gui {
namespace {

io::Bytes thumbnailOf(const LabelMap& labels) {
    constexpr int longestSide = 180;
    const int step = ceilDiv(std::max(labels.size().width, labels.size().height), longestSide);
    LabelMap small(labels.size().coarsened(step));
    forEachPixel(Rect{0, 0, small.size().width, small.size().height},
                 [&](int x, int y) { small(x, y) = labels(x * step, y * step); });
    return io::encodeLabelPng(small);
}

} // namespace

ResultThumbnails::ResultThumbnails(const Document& document, const LiveObjects& objects,
                                   const BackendChoice& backends)
    : mDocument(document), mSolver({}, backends.siblings()) {
    mPause.setSingleShot(true);
    mPause.setInterval(std::chrono::milliseconds(1500));
    connect(&mPause, &QTimer::timeout, this, &ResultThumbnails::solveNext);
    for (const auto change : {&Document::replaced, &Document::imagesChanged}) {
        connect(&document, change, this, &ResultThumbnails::reset);
    }
    connect(&document, &Document::strokesEdited, this, [this] { outdate(false); });
    connect(&document, &Document::parametersChanged, this, [this] {
        Parameters now = mDocument.parameters();
        now.objects = {};
        if (std::exchange(mParameters, now) != now) {
            outdate(true);
        }
    });
    connect(&objects, &LiveObjects::changed, this, [this, &objects] {
        if (const std::optional<std::size_t> image = mDocument.shown(); image && mThumbnails.size() > 1) {
            mThumbnails[*image] = objects.shown() ? Thumbnail{thumbnailOf(*objects.shown()->labels), true,
                                                              mDocument.wantsModel()}
                                                  : Thumbnail{mThumbnails[*image].png};
            emit changed(*image);
        }
    });
}

LabelMap ResultThumbnails::of(std::size_t image) {
    // A view may ask before this has heard of a new list.
    if (image >= mThumbnails.size()) {
        return {};
    }
    if (!mThumbnails[image].isCurrent && image != mDocument.shown()) {
        constexpr std::size_t mostInSight = 40;
        std::erase(mWanted, image);
        mWanted.insert(mWanted.begin(), image);
        mWanted.resize(std::min(mWanted.size(), mostInSight));
        if (!mPause.isActive() && isIdle()) {
            mPause.start();
        }
    }
    const io::Bytes& png = mThumbnails[image].png;
    return png.empty() ? LabelMap() : io::decodeLabelPng(png);
}

void ResultThumbnails::reset() {
    mThumbnails.assign(mDocument.count(), {});
    mWanted.clear();
    outdate(true);
}

void ResultThumbnails::outdate(bool all) {
    mTask.cancel();
    mProject.reset();
    for (std::size_t image = 0; image < std::min(mThumbnails.size(), mDocument.count()); ++image) {
        if (Thumbnail& own = mThumbnails[image]; (all || own.restsOnOthers) && !mDocument.entry(image).done &&
                                                 std::exchange(own.isCurrent, false)) {
            emit changed(image);
        }
    }
    if (!mWanted.empty()) {
        mPause.start();
    }
}

void ResultThumbnails::solveNext() {
    std::erase_if(mWanted, [this](std::size_t image) {
        return mThumbnails[image].isCurrent || image == mDocument.shown();
    });
    if (mWanted.empty()) {
        return;
    }
    if (!mProject) {
        io::Project project = mDocument.snapshot();
        project.parameters.encoders = Encoders::None;
        mProject = std::make_shared<const io::Project>(std::move(project));
    }
    const std::size_t image = mWanted.back();
    const auto keep = [this, image](Thumbnail thumbnail) {
        if (image != mDocument.shown()) {
            mThumbnails[image] = std::move(thumbnail);
            emit changed(image);
        }
        solveNext();
    };
    mTask.start(
        [this, image, project = mProject](const Monitor& monitor) {
            if (std::exchange(mSolving, project) != project) {
                mSolver.replace(*project);
            }
            // The next is of another image, so this one's planes would only take up memory.
            const auto release = qScopeGuard([this] { mSolver.segmenter().setInputs({}); });
            mSolver.show(image, io::loadImage(project->images[image]));
            return Thumbnail{!mSolver.volume() && mSolver.whyNoResult(monitor).empty()
                                 ? thumbnailOf(mSolver.result({}, monitor).labels)
                                 : io::Bytes(),
                             true, mSolver.wantsModel()};
        },
        keep,
        [keep](const QString& /*cause*/) {
            keep({{}, true});
        });
}

} // namespace daub::gui
