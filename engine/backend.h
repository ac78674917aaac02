#pragma once

#include "engine/device.h"
#include "engine/formulas/job.h"
#include "engine/formulas/problem.h"
#include "engine/scribbles.h"

namespace daub {

/// The arithmetic of the pipeline. A back end keeps no results and makes no decisions.
/// Planes are whole rows of a DeviceRaster, whose padding it may read and overwrite, unless noted.
class Backend : public Device {
public:
    /// Another back end on the same processor, for another thread. Any thread may ask.
    virtual std::shared_ptr<Backend> sibling() const = 0;

    /// Whether jobs and `convertToLab` can read a host Raster where it lies.
    virtual bool readsHostMemory() const = 0;

    /// Calls the job for every pixel of `extent` and each of `planes` planes.
    virtual void run(const Job& job, Size extent, int planes = 1) = 0;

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
    /// The scores are log densities, or log odds from the context stage.
    virtual void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes,
                      float lambda, FloatPlanes target) = 0;

    /// The target has the layer's outputs for each label, laid out as in Channels, and does not overlap the
    /// inputs.
    virtual void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) = 0;
    /// Sums each plane of the ballots, weighted by their voters' affinity to the pixel's point. Voters and
    /// ballots are single rows, and the voters have the points' planes.
    virtual void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
                      FloatPlanes target) = 0;

    /// The most iterations that one call of `iterate` can do; at least 1.
    virtual int iterationsPerPass(const Problem& problem) const = 0;
    /// The result does not depend on how a number of iterations is split between calls.
    virtual void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) = 0;
    virtual Energies measure(const Problem& problem, ConstState state) = 0;

    virtual LabelAreas countLabels(ConstLabelPlane labels) = 0;

    /// Both may be cropped on the right, and have any strides that keep rows aligned; they must not overlap.
    virtual void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) = 0;
    /// Fills a plane for each RidgePlane. Borders are mirrored.
    virtual void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) = 0;
    /// Compares every whole block of the source with each filter, which has a plane of the target.
    virtual void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                              FloatPlanes target) = 0;
    /// The least and the greatest value of each plane.
    virtual std::vector<ValueRange> ranges(ConstFloatPlanes planes) = 0;
};

} // namespace daub
