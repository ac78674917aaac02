// The CPU's side of Backend, which documents each of these.
#pragma once

#include "engine/backend.h"

namespace daub::cpu {

void run(const Job& job, Size extent, int planes);

void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour);
void logEnergy(ConstFloatPlanes bands, FloatPlanes target);
double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target);

void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target);
void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                FloatPlanes target);
void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
          FloatPlanes target);

void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target);
void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots, FloatPlanes target);

constexpr int iterationsPerPass = 12;
void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to);
Energies measure(const Problem& problem, ConstState state);

LabelAreas countLabels(ConstLabelPlane labels);

void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target);
void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target);
void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match, FloatPlanes target);
std::vector<ValueRange> ranges(ConstFloatPlanes planes);

} // namespace daub::cpu
