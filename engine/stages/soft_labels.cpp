// Each label's share at full size.
#include "engine/base/parallel.h"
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

std::array<int, labelIdCount> planesByLabel(std::span<const LabelId> ids) {
    std::array<int, labelIdCount> planes{};
    for (int plane = 0; plane < std::ssize(ids); ++plane) {
        planes[ids[plane]] = plane;
    }
    return planes;
}

} // namespace

void giveLeadTo(ConstLabelPlane labels, std::span<const LabelId> ids, FloatPlanes shares) {
    const std::array planeOf = planesByLabel(ids);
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
    const std::array planeOf = planesByLabel(soft.ids);
    const PlaneOwners owners = pipeline.painted.ownersOnHost();
    const int cell = pipeline.grid.cell;
    Raster<float> enlarged(soft.shares.size());
    for (int plane = 0; plane < coarse.count(); ++plane) {
        const ResampleJob enlarge{coarse.view().slice(plane), Placement::ofCells(cell).inverse(),
                                  enlarged.view()};
        forEachIndex(enlarged.size().height, [&](int y) {
            for (int x = 0; x < enlarged.size().width; ++x) {
                enlarge(x, y, 0);
                soft.shares(x, y, planeOf[owners(x / cell, y / cell, plane)]) = enlarged(x, y);
            }
        });
    }
    if (kind == SoftKind::Membership) {
        giveLeadTo(download(pipeline.backend, pipeline.refinement.labels()).view(), soft.ids,
                   soft.shares.view());
    }
    return soft;
}

} // namespace daub
