// How `auto-detail` chooses the working grid.
#pragma once

#include "engine/cues/paint_lottery.h"
#include "engine/data/image.h"
#include "engine/parameters/parameters.h"

#include <limits>
#include <optional>
#include <valarray>

namespace daub {

/// What an image and its strokes say about the working grid.
struct DetailNeed {
    Size size;
    bool isPhoto = true;
    int coarsestCell = 1; ///< That keeps all that is painted.

    /// The cell that this image and others like it should have. There is none for a photo that `detail`
    /// leaves fine enough, since photos of any size show the same things.
    std::optional<int> cell(double detail) const;
};

/// A label's colours, each averaged over a square about a painted pixel.
struct PaintedLook {
    std::valarray<double> mean;
    double variance = 0;

    bool differsClearlyFrom(const PaintedLook& other) const;
};

/// Finds that need for one image, and keeps what an edit leaves true.
class DetailGauge {
public:
    explicit DetailGauge(Image image) : mImage(std::move(image)) {}

    /// Cells beyond the coarsest that is wanted are not tried.
    DetailNeed need(const LabelStore& strokes, int coarsestWanted = std::numeric_limits<int>::max());

private:
    /// Some pixels of a label, and what squares of each side show there.
    struct Paint {
        std::vector<Point> pixels;
        std::map<int, PaintedLook> looks;
        std::map<int, double> roughness;
    };

    template <typename Value>
    std::vector<Value> ofEachLabel(std::map<int, Value> Paint::*known,
                                   Value (*measure)(const Image&, std::span<const Point>, int), int side);

    Image mImage;
    PaintLottery mLottery;
    std::map<LabelId, Paint> mPaint;
};

/// The parameters with the `detail` that gives that cell, or the finest that `auto-detail` allows.
Parameters withCell(Parameters parameters, const Image& image, std::size_t labels, std::optional<int> cell);

} // namespace daub
