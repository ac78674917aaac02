#pragma once

#include "engine/data/planes.h"

namespace daub {

struct KernelTable;
struct LayerInputs;
struct NetworkLayer;
struct TreeNode;

/// From an image and its strokes to evidence for each label.
class CueKernels {
public:
    virtual ~CueKernels() = default;

    /// sRGB to (L, 1.5a, 1.5b) / 100. The two may be the same planes.
    virtual void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) = 0;
    /// ln(G * |band| + 0.01) of each plane.
    virtual void logEnergy(ConstFloatPlanes bands, FloatPlanes target) = 0;
    /// The length of the forward differences over all planes. Returns its mean.
    virtual double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) = 0;

    /// The distance to the nearest pixel of `label`, or to any painted pixel if that is `unpainted`.
    virtual void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) = 0;
    /// The table is in host memory. `distance` is read only if its alpha is positive.
    virtual void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                            FloatPlanes target) = 0;

    /// The target has the layer's outputs for each label, laid out as in Channels, and does not overlap the
    /// inputs. Those have one row stride, and lie within a half's range.
    virtual void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) = 0;
    /// Sums each plane of the ballots, weighted by their voters' affinity to the pixel's point. Voters and
    /// ballots are single rows, and the voters have the points' planes.
    virtual void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                      FloatPlanes target) = 0;
    /// The share of the trees, one in each row, that vote for each plane of the target.
    virtual void applyForest(ConstFloatPlanes features, Planes<const TreeNode> trees, FloatPlanes target) = 0;
};

} // namespace daub
