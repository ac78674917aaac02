#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/data/objects.h"

namespace daub {

/// Applies strokes to a result that was imported. One that contradicts it spreads its label over those that
/// it covers, as far as the image suggests and at most about as far as it is long. Nothing else changes.
class Corrector {
public:
    explicit Corrector(BackendChoice backends) : mBackends(std::move(backends)) {}

    /// Strokes that are as they were at the last call cost little.
    LabelStore corrected(const std::shared_ptr<const Image>& image, const LabelStore& imported,
                         const LabelStore& strokes);

private:
    /// A stroke's problem of two labels, and the pixels that it has won.
    struct Spread {
        Point corner;
        LabelMap bound;
        Runs won;
    };

    Runs solve(const Image& image, const Spread& problem, const Runs& stroke) const;

    BackendChoice mBackends;
    std::weak_ptr<const Image> mImage;
    std::vector<Spread> mSpreads;
};

/// Takes the labels off again where the import has none and nothing is painted.
void restoreVoid(LabelMap& labels, const LabelStore& imported, const LabelStore& strokes);

} // namespace daub
