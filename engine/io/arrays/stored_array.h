#pragma once

#include "engine/data/image_source.h"
#include "engine/io/files/file.h"
#include "engine/io/images/samples.h"
#include "engine/io/images/stored_image.h"

#include <memory>

namespace daub::io {

/// A number for each of an array's axes, the slowest first.
using Indices = std::vector<std::int64_t>;

/// What reading the file as a picture gives.
enum class FirstPage {
    All,      ///< The whole array.
    Part,     ///< One of its slices or channels.
    Overview, ///< A smaller copy.
    Nothing
};

struct ArrayDescription {
    std::vector<Indices> shapes; ///< The full one, then any pyramid's.
    /// A letter for each axis: T, Z, C, Y, X, S for a pixel's samples, or Q where the file does not say.
    std::string axes;
    double fullScale = 1;
    bool isColour = false;               ///< If there are three channels.
    std::optional<Spacing> spacing = {}; ///< With 0 for z if that alone is not known.
    std::optional<WorldMatrix> world = {};
    std::vector<std::string> channelNames = {};
    FirstPage firstPage = FirstPage::Nothing;
    bool mayHaveAlpha = false; ///< Whether a picture's fourth channel is judged by `takeAnyAlpha`.
};

/// A box of an array, and where its values are to go.
struct ArrayWindow {
    Indices start;
    Indices count;
    Indices strides;
    int xAxis; ///< Its stride is 1.
    float* data;
};

/// An array in a file, which is read in parts by one thread at a time. Failures throw Error with the cause.
class StoredArray {
public:
    virtual ~StoredArray() = default;

    const ArrayDescription& description() const { return mDescription; }
    virtual void read(int level, const ArrayWindow& window) = 0;

protected:
    ArrayDescription mDescription;
};

/// A reader of one kind of file or folder.
struct ArrayFormat {
    std::vector<std::string_view> extensions; ///< In lower case, with the dot.
    /// `start` has the first kilobyte, and is empty for a folder.
    bool (*recognises)(const std::filesystem::path& path, ByteView start);
    std::unique_ptr<StoredArray> (*open)(const std::filesystem::path& path, Intent intent);
};

template <typename Array>
std::unique_ptr<StoredArray> openAs(const std::filesystem::path& path, Intent intent) {
    return std::make_unique<Array>(path, intent);
}

/// In the order in which they are tried. The last takes any picture, or any folder as a stack.
std::span<const ArrayFormat> arrayFormats();
/// For a reader that needs more than this library does. It is tried first. Call it before any other thread
/// reads.
void addArrayFormat(ArrayFormat format);
/// Throws Error if the path cannot be read.
const ArrayFormat& arrayFormatOf(const std::filesystem::path& path);
/// Whether it is a folder that holds one array, such as an OME-Zarr or a DICOM series.
bool isArrayFolder(const std::filesystem::path& path);

} // namespace daub::io
