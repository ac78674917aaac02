// The GPU's side of Backend, which documents each of these. nvcc reads this file as C++17.
#pragma once

#include "cuda/runtime/queue.h"
#include "engine/compute/backend.h"

namespace daub::cuda {

void run(Queue& queue, const Job& job, Size extent, int planes);

void convertToLab(Queue& queue, ConstFloatPlanes srgb, FloatPlanes colour);
void logEnergy(Queue& queue, ConstFloatPlanes bands, FloatPlanes target);
double gradientMagnitude(Queue& queue, ConstFloatPlanes colour, FloatPlanes target);

void distanceToStrokes(Queue& queue, ConstLabelPlane strokes, LabelId label, FloatPlanes target);
void logDensity(Queue& queue, ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                FloatPlanes target);
void cost(Queue& queue, ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes,
          float lambda, FloatPlanes target);

void applyLayer(Queue& queue, const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target);
void vote(Queue& queue, ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
          FloatPlanes target);

/// Several iterations in registers, for the problems that `canFuse` accepts.
constexpr int fusedIterations = 4;
bool canFuse(const Problem& problem);
void iterateFused(Queue& queue, const Problem& problem, float tau, int iterations, ConstState from, State to);
/// One iteration of any problem, as a primal and a dual kernel with a thread for each pixel.
void iteratePlain(Queue& queue, const Problem& problem, float tau, ConstState from, State to);

Energies measure(Queue& queue, const Problem& problem, ConstState state);
LabelAreas countLabels(Queue& queue, ConstLabelPlane labels);

void convolve(Queue& queue, ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target);
void ridgeDerivatives(Queue& queue, ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target);
void matchFilters(Queue& queue, ConstFloatPlanes source, const BankView& bank, Match match,
                  FloatPlanes target);
std::vector<ValueRange> ranges(Queue& queue, ConstFloatPlanes planes);

} // namespace daub::cuda
