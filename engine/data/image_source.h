#pragma once

#include "engine/data/image.h"

namespace daub {

/// A part of one slice, in the pixels of its level.
struct Box {
    int z = 0;
    std::optional<Rect> area = {}; ///< All of the slice if empty.
};

/// What a slice's pixels mean. A source decides that once, so that every part of it agrees.
struct ImageLayout {
    Size size;      ///< At level 0, the finest.
    int levels = 1; ///< Of its pyramid.
    ImageForm form;
    std::optional<Calibration> spacing;
};

/// Where pixels come from: a photo, a stack or a pyramid. One thread at a time may use it. Failures throw
/// Error.
class ImageSource {
public:
    virtual ~ImageSource() = default;

    /// The number of slices, which are a file's pages.
    virtual int depth() const = 0;
    virtual ImageLayout layout(int z) = 0;
    virtual Image read(int level, const Box& box) = 0;
};

} // namespace daub
