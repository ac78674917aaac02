#include "engine/io/annotations/label_list.h"
#include "engine/io/images/array_file.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

Bytes encodeShares(Subject& subject) {
    const SoftLabels& soft = subject.item.soft;
    const Size size = subject.item.labels.size();
    if (soft.shares.size() != size || soft.shares.count() != std::ssize(soft.ids)) {
        throw Error("the result has no probabilities");
    }
    const auto encode = [&](const Raster<float>& planes) {
        return encodeArray(subject.file, planes, 3, subject.item.calibration());
    };
    const std::vector<LabelId> ids = idsOf(subject.labels);
    if (ids == soft.ids) {
        return encode(soft.shares);
    }
    Raster<float> planes(size, static_cast<int>(ids.size()));
    for (int plane = 0; plane < soft.shares.count(); ++plane) {
        const auto place = static_cast<int>(std::ranges::find(ids, soft.ids[plane]) - ids.begin());
        std::copy_n(soft.shares.view().row(0, plane), size.area(), planes.view().row(0, place));
    }
    return encode(planes);
}

Writer sharesWriter(const ExportFormat& format) {
    return {.format = format,
            .otherExtensions = {".tif", ".tiff"},
            .imageFiles = {{encodeShares}},
            .collectionFiles = {{labelListName, encodePlaneList}},
            .sidecarSuffix = labelListSuffix};
}

} // namespace

Writer probabilitiesWriter() {
    return sharesWriter({"probabilities", "Probabilities",
                         "A float plane for each label, from the solver's soft solution, as .npy or .tif.",
                         ".npy", SoftKind::Membership});
}

Writer likelihoodsWriter() {
    return sharesWriter(
        {"likelihoods", "Likelihoods",
         "A float plane for each label, as the model judges it before the solver, as .npy or .tif.", ".npy",
         SoftKind::Likelihood});
}

} // namespace daub::io::exports
