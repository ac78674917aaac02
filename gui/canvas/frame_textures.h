#pragma once

#include "engine/stages/frame.h"
#include "gui/canvas/display_options.h"
#include "gui/canvas/tiled_texture.h"

#include <QString>

namespace daub::gui {

/// How results should travel to the screen.
struct DisplayPath {
    Delivery delivery = Delivery::Host;
    QString obstacle; ///< Why not straight from the device.

    bool operator==(const DisplayPath&) const = default;
};

/// The newest frame as textures, filled by interop where the frame's device allows it.
/// Every call that is not const, the destructor included, needs the graphics context current.
class FrameTextures {
public:
    template <typename Pixel>
    struct Shown {
        const TiledTexture<Pixel>* texture = nullptr; ///< Null if the frame has no such layer.
        int cell = 1;
    };

    explicit FrameTextures(DisplayOptions options);

    /// A frame in device memory that cannot be reached leaves the earlier one in place, and turns
    /// `path` to the host so that another can be asked for.
    void load(const Frame& frame);

    Shown<LabelId> labels() const { return mLabels; }
    Shown<Rgba> field() const { return mField; }
    const DisplayPath& path() const { return mPath; }

private:
    void connectTo(const std::shared_ptr<Device>& device);
    void dropBridge(const QString& obstacle);
    template <typename Pixel>
    void loadLayer(const Layer<Pixel>& layer, TiledTexture<Pixel>& texture, Shown<Pixel>& shown);

    bool mAllowInterop;
    DisplayPath mPath;
    std::shared_ptr<Device> mDevice;
    std::unique_ptr<TextureBridge> mBridge;
    // Labels alternate between two sizes during painting, and registering a texture is slow.
    TiledTexture<LabelId> mWorkingLabels;
    TiledTexture<LabelId> mFullLabels;
    TiledTexture<Rgba> mFieldTexture;
    Shown<LabelId> mLabels;
    Shown<Rgba> mField;
};

} // namespace daub::gui
