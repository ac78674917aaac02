// Daub's engine as a library: an image and a few strokes in, a label for every pixel out. It needs C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace daub {

/// Such as "0.1.0".
const char* version() noexcept;

/// The only thing that the library throws. `what()` is one line, fit to show to a user.
class Exception : public std::runtime_error {
public:
    enum class Cause {
        Input,    ///< An argument is wrong, or nothing is painted.
        Resources ///< Memory ran out, or the GPU that was insisted on is missing or has failed.
    };

    Exception(Cause cause, const std::string& message);
    ~Exception() override;

    Cause cause() const noexcept { return mCause; }

private:
    Cause mCause;
};

enum class SampleType { UInt8, UInt16, Float32 };

enum class ChannelKind {
    Rgb,         ///< One channel is grey, three are sRGB, and a fourth is alpha.
    Bgr,         ///< Likewise with blue first, as in OpenCV.
    Measurements ///< Any number of channels, each in its own unit.
};

/// Pixels in the caller's memory, with each pixel's channels side by side.
struct ImageView {
    const void* data = nullptr; ///< The top row.
    int width = 0;
    int height = 0;
    int channels = 1;
    SampleType type = SampleType::UInt8;
    std::ptrdiff_t rowBytes = 0; ///< From one row to the next. It may be negative; 0 means no padding.
    ChannelKind kind = ChannelKind::Rgb;
};

/// Slices of one size, which are segmented together in three dimensions.
struct VolumeView {
    ImageView slice; ///< The first. Alpha is left out.
    int depth = 0;
    std::ptrdiff_t sliceBytes = 0; ///< From one slice to the next. It may be negative; 0 means no padding.
    double spacing[3] = {1, 1, 1}; ///< A voxel's sides along x, y and z, in any unit.
};

/// A label from 1 to 255 for each painted pixel, and 0 for the others.
struct StrokeView {
    const std::uint8_t* data = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t rowBytes = 0; ///< As in ImageView.
};

/// Pixel (x, y) covers [x, x + 1) by [y, y + 1).
struct Spot {
    double x = 0;
    double y = 0;
};

enum class Processor {
    Auto, ///< An NVIDIA GPU if there is one; the CPU if not, or if the GPU fails or is too small.
    Cpu,
    Cuda
};

/// One image with its strokes and parameters. It copies what it is given, and a call that throws changes
/// none of them. One thread at a time may use an object; separate objects are independent.
class Segmentation {
public:
    explicit Segmentation(const ImageView& image, Processor processor = Processor::Auto);
    static Segmentation ofVolume(const VolumeView& volume, Processor processor = Processor::Auto);
    ~Segmentation();
    /// The object moved from throws until it is assigned to.
    Segmentation(Segmentation&& other) noexcept;
    Segmentation& operator=(Segmentation&& other) noexcept;

    /// Goes on to another image, with no strokes and the same parameters.
    void setImage(const ImageView& image);
    void setVolume(const VolumeView& volume);
    /// Of a volume, from 0: the one that the next two calls are about. It is the first to begin with.
    void chooseSlice(int slice);

    /// Replaces all strokes of the image or the slice. They must have the image's size.
    void setStrokes(const StrokeView& strokes);
    /// Sweeps a round brush along a line, which may leave the image. Label 0 erases.
    void paint(Spot from, Spot to, double diameter, int label);

    /// Sets every parameter: "auto", which is the default and uses the encoders that are installed, "objects"
    /// or "materials".
    void usePreset(std::string_view name);
    /// Sets a number, or a switch to 0 or 1. The name is that of the flag of `daub segment`, without "--".
    void set(std::string_view name, double value);
    /// Sets a parameter that is one of several words.
    void set(std::string_view name, std::string_view choice);

    /// A label for each pixel, row by row from the top and slice by slice, without padding. It redoes only
    /// the work that the edits since the last call have outdated, and gives what a fresh object would.
    std::vector<std::uint8_t> labels();

    /// Where the work is done: Cpu or Cuda.
    Processor processor() const;
    /// Why Auto has come to use the CPU; otherwise empty.
    std::string notice() const;

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> mState;
};

} // namespace daub

#pragma GCC visibility pop
