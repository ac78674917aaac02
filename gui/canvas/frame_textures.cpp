#include "gui/canvas/frame_textures.h"

#include "engine/base/error.h"
#include "gui/text.h"

#include <QCoreApplication>

namespace daub::gui {

FrameTextures::FrameTextures(DisplayOptions options)
    : mAllowInterop(options.allowInterop), mWorkingLabels(options.textureLimit),
      mFullLabels(options.textureLimit), mFieldTexture(options.textureLimit) {}

void FrameTextures::load(const Frame& frame) {
    if (frame.device && frame.device != mDevice) {
        connectTo(frame.device);
    }
    try {
        if (frame.labels) {
            loadLayer(*frame.labels, frame.labels->cell == 1 ? mFullLabels : mWorkingLabels, mLabels);
        } else {
            mLabels = {};
        }
        if (frame.field) {
            loadLayer(*frame.field, mFieldTexture, mField);
        } else {
            mField = {};
        }
    } catch (const Error& failure) {
        dropBridge(toQString(failure.what()));
    }
}

void FrameTextures::connectTo(const std::shared_ptr<Device>& device) {
    dropBridge(QCoreApplication::translate("FrameTextures", "interop is turned off"));
    mDevice = device;
    if (!mAllowInterop) {
        return;
    }
    try {
        mBridge = device->connectDisplay();
        mPath = {Delivery::Device, {}};
    } catch (const Error& failure) {
        mPath.obstacle = toQString(failure.what());
    }
}

void FrameTextures::dropBridge(const QString& obstacle) {
    mWorkingLabels.unshare();
    mFullLabels.unshare();
    mFieldTexture.unshare();
    mBridge.reset();
    mPath = {Delivery::Host, obstacle};
}

template <typename Pixel>
void FrameTextures::loadLayer(const Layer<Pixel>& layer, TiledTexture<Pixel>& texture, Shown<Pixel>& shown) {
    const bool onDevice = !layer.device.empty();
    if (onDevice && !mBridge) {
        return;
    }
    const Size size = onDevice ? layer.device.size() : layer.host.size();
    if (shown.texture == &texture && !(size == texture.size())) {
        shown = {}; // its contents are about to be lost, and filling it may fail
    }
    texture.resize(size);
    if (onDevice) {
        texture.fill(layer.device.view(), *mBridge);
    } else {
        texture.upload(layer.host.view());
    }
    shown = {&texture, layer.cell};
}

} // namespace daub::gui
