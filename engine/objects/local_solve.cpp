#include "engine/objects/local_solve.h"

#include "engine/stages/segmenter.h"

namespace daub {

LabelMap solveLocally(const BackendChoice& backends, const Image& image, Rect box, const LabelMap& strokes) {
    constexpr double megapixels = 0.08;
    Inputs inputs{std::make_shared<const Image>(image.crop(box)), LabelStore(strokes)};
    inputs.parameters.features.detail = megapixels;
    Segmenter segmenter(backends);
    segmenter.setInputs(std::move(inputs));
    return segmenter.labels();
}

} // namespace daub
