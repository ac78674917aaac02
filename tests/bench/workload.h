// A real photo and its strokes, brought to any size and number of labels.
#pragma once

#include "engine/data/image.h"
#include "engine/data/label_store.h"

#include <filesystem>

namespace daub::bench {

struct Workload {
    std::shared_ptr<const Image> image;
    LabelStore scribbles;
};

class Photo {
public:
    /// A PNG or JPEG, and its scribble PNG.
    Photo(const std::filesystem::path& image, const std::filesystem::path& strokes);

    /// More labels than were painted come from cutting each into parts of equal area.
    Workload scaled(Size size, int labels) const;

private:
    LabelMap strokesWith(int labels) const;

    Raster<float> mSamples;
    LabelMap mStrokes;
};

/// The sample of nuclei, mirrored over and over to that size, with strokes of two labels on each copy.
Workload micrograph(Size size);
/// The same image, with a dab of another label in each cell of a grid.
Workload withDabs(const Workload& workload, int labels);

/// Alternately paints and takes back a short stroke of the first label, beside one of its own.
class Corrections {
public:
    explicit Corrections(const LabelStore& scribbles);
    const LabelStore& next() { return mVersions[++mEdits % 2]; }

private:
    std::array<LabelStore, 2> mVersions;
    std::size_t mEdits = 0;
};

} // namespace daub::bench
