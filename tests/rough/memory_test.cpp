#include "engine/compute/backend.h"
#include "engine/cpu/host_blocks.h"
#include "tests/gui/window_fixture.h"
#include "tests/rough/playground.h"

#include <QListView>
#include <QPixmapCache>
#include <QStyledItemDelegate>

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace daub::gui {
namespace {

/// By default enough for the growth that is allowed after the warm-up to exceed the heap's whole swing.
const int imageCount = qEnvironmentVariableIsSet("DAUB_MEMORY_IMAGES")
                           ? std::max(qEnvironmentVariableIntValue("DAUB_MEMORY_IMAGES"), 56)
                           : 120;
/// Caches and undo histories have filled by then.
constexpr int warmUpCount = 40;
/// The heap dips by a megabyte or two at some images, so a reading is the median over so many.
constexpr int imagesInReading = 8;

struct MemoryUse {
    double heap = 0;
    double resident = 0;
    double device = 0; ///< Less a constant, and with OpenGL's share.
};

class Memory : public WindowFixture {
protected:
    void SetUp() override {
        QDir().mkdir(file("series"));
        Dice dice(1);
        // A few more, so that as much is read ahead at the last reading as at the first.
        for (int index = 0; index < imageCount + 4; ++index) {
            const double stretch = 1 + 0.06 * (index % 4); // other shapes, but one area
            const QSize size(qRound(mSize.width() * stretch), qRound(mSize.height() / stretch));
            ASSERT_TRUE(blobPicture(size, dice).save(nameOf(index), "BMP"));
        }
        showWindow();
        // Drawing in software is most of this test's time.
        for (const char* name :
             {"labels", "pixel", "solver", "settings", "lowpass", "wavelet", "steger", "hmax"}) {
            find<QDockWidget>(name)->hide();
        }
        // This one asks for no other image's result. Those are solved in pauses, which come by chance.
        auto* strip = find<QListView>("imageList");
        strip->setItemDelegate(new QStyledItemDelegate(strip));
        mWindow->resize(480, 420);
    }

    QString nameOf(int index) const { return file(QString("series/%1.bmp").arg(index)); }

    /// Paints on each image that `turnTo` shows. Some growth is allowed, for what the project keeps of each.
    void expectFlatOverAllImages(const std::function<void(int)>& turnTo, double bytesKeptOfEach) {
        std::vector<MemoryUse> uses;
        for (int index = 0; index < imageCount; ++index) {
            turnTo(index);
            ASSERT_EQ(document().picture().title, QFileInfo(nameOf(index)).fileName());
            paintBothLabels();
            ASSERT_TRUE(mLatest.frame && mLatest.frame->labels);
            uses.push_back(measure());
        }
        const auto readingAt = [&](int count) {
            const std::span latest = std::span(uses).first(count).last(imagesInReading);
            std::ranges::sort(latest, {}, &MemoryUse::heap);
            return latest[imagesInReading / 2];
        };
        const MemoryUse early = readingAt(warmUpCount);
        const MemoryUse late = readingAt(imageCount);
        std::cout << "MB after " << warmUpCount << " and " << imageCount << " images: heap "
                  << early.heap / 1e6 << ", " << late.heap / 1e6 << "; resident " << early.resident / 1e6
                  << ", " << late.resident / 1e6 << "; device grew by " << (late.device - early.device) / 1e6
                  << '\n';

        // The smallest plane that could leak has a byte for each pixel.
        const double quarterPlane = mSize.width() * mSize.height() / 4.0;
        EXPECT_LT((late.heap - early.heap) / (imageCount - warmUpCount), bytesKeptOfEach + quarterPlane);
        EXPECT_LT((late.device - early.device) / (imageCount - warmUpCount), quarterPlane);
    }

private:
    MemoryUse measure() {
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // Each dialog adds to this cache, up to its limit of 10 MB.
        QPixmapCache::clear();
        cpu::freeSpareBlocks();
        malloc_trim(0); // how much the allocator holds in reserve varies by tens of MB
        const struct mallinfo2 heap = mallinfo2();
        double pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        return {static_cast<double>(heap.uordblks + heap.hblkhd), pages * getpagesize(),
                onGpu() ? -static_cast<double>(mGauge->availableBytes()) : 0};
    }

    bool onGpu() const { return mGauge->kind() == BackendKind::Cuda; }

    const std::shared_ptr<Backend> mGauge = bestBackend().preferred;
    const QSize mSize = onGpu() ? QSize(1280, 960) : QSize(300, 220);
};

TEST_F(Memory, StaysFlatOverImagesOpenedOneByOne) {
    expectFlatOverAllImages(
        [this](int index) {
            if (index > 0) {
                willAnswer(QMessageBox::Discard);
            }
            drop(nameOf(index));
        },
        0);
}

TEST_F(Memory, StaysFlatOverAFolder) {
    constexpr double strokesAndSamples = 30e3;
    expectFlatOverAllImages(
        [this](int index) {
            if (index == 0) {
                drop(file("series"));
            } else {
                step(Qt::Key_D);
            }
        },
        strokesAndSamples);
}

} // namespace
} // namespace daub::gui
