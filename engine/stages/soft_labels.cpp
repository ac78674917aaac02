// Each label's share at full size.
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/stages/readout.h"

#include <algorithm>
#include <iterator>

namespace daub {
namespace {

Raster<float> likelihoodsOf(const Raster<float>& scores) {
    Raster<float> shares(scores.size(), scores.count());
    for (int plane = 0; plane < shares.count(); ++plane) {
        for (int y = 0; y < shares.size().height; ++y) {
            for (int x = 0; x < shares.size().width; ++x) {
                shares(x, y, plane) = likelihood(scores.view(), x, y, plane);
            }
        }
    }
    return shares;
}

} // namespace

void giveLeadTo(ConstLabelPlane labels, std::span<const LabelId> ids, FloatPlanes shares) {
    std::array<int, labelIdCount> planeOf{};
    for (int plane = 0; plane < shares.count; ++plane) {
        planeOf[ids[plane]] = plane;
    }
    for (int y = 0; y < labels.size.height; ++y) {
        for (int x = 0; x < labels.size.width; ++x) {
            float& own = shares(x, y, planeOf[labels(x, y)]);
            std::swap(own, shares(x, y, bestPlane(shares, x, y)));
            // Of equal shares, readers take the first.
            own = bestPlane(shares, x, y) == planeOf[labels(x, y)] ? own : std::nextafter(own, 2.0F);
        }
    }
}

SoftLabels softLabelsOf(Pipeline& pipeline, SoftKind kind) {
    const Raster<float> coarse =
        kind == SoftKind::Membership
            ? download(pipeline.backend, pipeline.solving.solver->solution())
            : likelihoodsOf(download(pipeline.backend, pipeline.cues.evidence.logOdds));
    // A label whose strokes are outvoted in every working cell still keeps its painted pixels.
    const std::vector<LabelId>& solved = pipeline.painted.labels;
    SoftLabels soft;
    std::ranges::set_union(solved, pipeline.inputs().strokes.labels(), std::back_inserter(soft.ids));
    soft.shares = Raster<float>(pipeline.inputs().image->size(), static_cast<int>(soft.ids.size()));
    for (int plane = 0; plane < coarse.count(); ++plane) {
        const auto target = static_cast<int>(std::ranges::find(soft.ids, solved[plane]) - soft.ids.begin());
        const ResampleJob enlarge{coarse.view().slice(plane),
                                  Placement::ofCells(pipeline.grid.cell).inverse(),
                                  soft.shares.view().slice(target)};
        for (int y = 0; y < pipeline.inputs().image->size().height; ++y) {
            for (int x = 0; x < pipeline.inputs().image->size().width; ++x) {
                enlarge(x, y, 0);
            }
        }
    }
    if (kind == SoftKind::Membership) {
        giveLeadTo(download(pipeline.backend, pipeline.refinement.labels()).view(), soft.ids,
                   soft.shares.view());
    }
    return soft;
}

} // namespace daub
