#pragma once

#include "engine/base/monitor.h"
#include "engine/cues/encoders/layers.h"
#include "engine/data/image.h"

#include <memory>
#include <optional>

namespace daub {

/// Grids that each span the whole image, the finest first. It is empty if its encoder was not run.
using Embedding = std::vector<Raster<float>>;

/// What the pretrained encoders make of one image, in host memory.
struct Embeddings {
    Size tiles;
    Embedding dinov2;
    Embedding sam;
    Embedding untiledSam; ///< For prompts. Empty if there is only one tile, whose embedding serves.
    std::shared_ptr<const Tensors> samWeights;

    std::size_t bytes() const;
};

/// Either may be null.
struct EncoderWeights {
    std::shared_ptr<const Tensors> dinov2;
    std::shared_ptr<const Tensors> sam;
};

/// How many tiles, each way, let the encoders see the detail of that working grid.
Size tilesFor(Size working);

/// An image as the encoders are shown it: red, green and blue, no larger than the tiles need, and with its
/// contrast stretched, so that gain and offset make no difference.
Raster<float> encoderPicture(const Image& image, Size tiles);

/// Runs the encoders that have weights. The back end must outlive this object.
class ImageEncoder {
public:
    ImageEncoder(Backend& backend, EncoderWeights weights);

    Embeddings encode(const Raster<float>& picture, Size tiles, const Monitor& monitor = unwatched);

private:
    Backend& mBackend;
    EncoderWeights mWeights;
    std::optional<Layers> mDinov2;
    std::optional<Layers> mSam;
};

} // namespace daub
