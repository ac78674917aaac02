#pragma once

#include "engine/io/arrays/stored_array.h"

#include <mutex>

namespace daub::io {

/// Any file or folder that holds an array, read in parts. Its Errors name it.
class ArraySource : public ImageSource {
public:
    /// Without `axes`, they are the `likelyAxes`.
    explicit ArraySource(const std::filesystem::path& path, const std::string& axes = {},
                         Intent intent = Intent::Picture);
    /// Messages call it by that name.
    ArraySource(std::string name, std::unique_ptr<StoredArray> array, const std::string& axes);

    const ImageLayout& layout() const override { return mLayout; }
    Raster<float> read(int reduction, int frame, const Cuboid& cuboid) const override;

    const std::string& name() const { return mName; }
    const ArrayDescription& description() const { return mArray->description(); }
    /// A letter for each of the array's.
    const std::string& axes() const { return mAxes; }

private:
    void takeLayout();

    std::string mName;
    std::unique_ptr<StoredArray> mArray;
    std::string mAxes;
    ImageLayout mLayout;
    std::vector<int> mLevels; ///< The array's own number for the full size and each reduction.
    mutable std::mutex mMutex;
};

/// Whether it is solved block by block, and not as one picture.
bool isVolume(const ImageLayout& layout);

} // namespace daub::io
