#include "engine/base/error.h"
#include "engine/cpu/cpu_backend.h"
#include "tests/gui/window_fixture.h"

#include <QOpenGLContext>

namespace daub::gui {
namespace {

struct InteropLog {
    int shares = 0;
    int alive = 0;
    bool failing = false;
};

/// Stands in for a GPU's interop with plain uploads, and checks the contract.
class FakeSharedTexture : public SharedTexture {
public:
    FakeSharedTexture(unsigned name, InteropLog& log) : mName(name), mLog(log) { ++mLog.alive; }
    ~FakeSharedTexture() override {
        --mLog.alive;
        EXPECT_TRUE(QOpenGLContext::currentContext() &&
                    QOpenGLContext::currentContext()->functions()->glIsTexture(mName));
    }

    void fill(Planes<const LabelId> source) override { upload(source, GL_RED); }
    void fill(Planes<const Rgba> source) override { upload(source, GL_RGBA); }

private:
    template <typename Pixel>
    void upload(Planes<const Pixel> source, GLenum format) {
        if (mLog.failing) {
            throw backendError("the mapping failed");
        }
        QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
        gl.glBindTexture(GL_TEXTURE_2D, mName);
        for (int y = 0; y < source.size.height; ++y) {
            gl.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, source.size.width, 1, format, GL_UNSIGNED_BYTE,
                               source.row(y));
        }
    }

    unsigned mName;
    InteropLog& mLog;
};

class FakeBridge : public TextureBridge {
public:
    explicit FakeBridge(InteropLog& log) : mLog(log) {}
    ~FakeBridge() override { EXPECT_EQ(mLog.alive, 0); }

    std::unique_ptr<SharedTexture> share(unsigned name) override {
        ++mLog.shares;
        return std::make_unique<FakeSharedTexture>(name, mLog);
    }

private:
    InteropLog& mLog;
};

class FakeDevice : public Device {
public:
    BackendKind kind() const override { return BackendKind::Cuda; }
    std::string deviceName() const override { return "fake"; }
    std::size_t availableBytes() const override { return 0; }
    void* allocate(std::size_t bytes) override { return operator new(bytes); }
    void release(void* memory) noexcept override { operator delete(memory); }
    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override {
        for (int y = 0; y < source.size.height; ++y) {
            std::copy_n(source.row(y), source.size.width, target.row(y));
        }
    }
    void zeroBytes(Planes<std::byte> /*target*/) override { ADD_FAILURE(); }
    void finish() override { ADD_FAILURE(); }
    std::unique_ptr<TextureBridge> connectDisplay() override { return std::make_unique<FakeBridge>(log); }

    InteropLog log;
};

class DisplayPaths : public WindowFixture {
protected:
    /// Label 1 everywhere, but for `corner` in the bottom-right quarter.
    void showOnFakeDevice(int cell, LabelId corner) {
        LabelMap map(pictureSize.coarsened(cell), 1, 1);
        for (int y = map.size().height / 2; y < map.size().height; ++y) {
            std::fill(&map(map.size().width / 2, y), &map(0, y) + map.size().width, corner);
        }
        auto frame = std::make_shared<Frame>();
        frame->device = mDevice;
        frame->labels = {cell, {}, upload(*mDevice, map)};
        canvas().showFrame(frame, Field::None);
    }

    std::shared_ptr<FakeDevice> mDevice = std::make_shared<FakeDevice>();
};

TEST_F(DisplayPaths, InteropRegistersEachTextureOnceAndGivesWayOnFailure) {
    showWindow(bestBackend(), {.textureLimit = 256});
    openPicture();
    // Cuts the worker off, whose own frames would replace the fake ones.
    QObject::disconnect(&mWindow->worker(), &Worker::updated, nullptr, nullptr);

    for (const int cell : {4, 1, 4, 1}) {
        const LabelId corner = cell == 1 ? 2 : 1;
        showOnFakeDevice(cell, corner);
        EXPECT_TRUE(showsLabel(onGround, corner) && showsLabel({20.5, 20.5}, 1));
    }
    EXPECT_EQ(mDevice->log.shares, 3) << "one coarse tile and two at full size";
    EXPECT_TRUE(eventually([this] { return textOf("displayPath") == "CUDA-OpenGL interop"; }));

    mDevice->log.failing = true;
    showOnFakeDevice(1, 1);
    EXPECT_TRUE(showsLabel(onGround, 2)) << "the previous frame should stay";
    EXPECT_EQ(mDevice->log.alive, 0);
    EXPECT_TRUE(eventually([this] { return textOf("displayPath") == "Host copy"; }));
    EXPECT_TRUE(find<QLabel>("displayPath")->toolTip().contains("the mapping failed"));
}

TEST_F(DisplayPaths, ClosingReleasesSharedTexturesWithTheirContextCurrent) {
    openPicture();
    showOnFakeDevice(1, 2);
    canvas().grabFramebuffer();
    EXPECT_EQ(mDevice->log.alive, 1);
    mWindow.reset();
    EXPECT_EQ(mDevice->log.alive, 0);
}

TEST_F(DisplayPaths, TheStatusBarNamesDevicePathTimeAndReason) {
    showWindow({makeCpuBackend(), nullptr, "no driver was found"});
    segment();
    EXPECT_TRUE(textOf("device").starts_with("CPU"));
    EXPECT_EQ(textOf("displayPath"), "Host copy");
    EXPECT_TRUE(textOf("updateTime").ends_with(" ms"));
    EXPECT_TRUE(textOf("backendNote").ends_with("no driver was found"));
}

TEST_F(DisplayPaths, CudaShowsTheSameThroughTheHost) {
    if (const std::string note = bestBackend().note; !note.empty()) {
        GTEST_SKIP() << note;
    }
    const auto picturesWith = [this](bool allowInterop) {
        showWindow(bestBackend(), {.allowInterop = allowInterop});
        segment();
        EXPECT_TRUE(showsLabel(inDisc, 2) && showsLabel(onGround, 1));
        const QImage overlay = canvas().grabFramebuffer();
        step(Qt::Key_4, Qt::ControlModifier);
        return std::pair{overlay, canvas().grabFramebuffer()};
    };
    const auto direct = picturesWith(true);
    const auto copied = picturesWith(false);
    EXPECT_EQ(textOf("displayPath"), "Host copy");
    EXPECT_TRUE(direct == copied);
}

} // namespace
TEST(SurfaceFormat, AsksForDesktopOpenGl) {
    EXPECT_EQ(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
}

} // namespace daub::gui
