// Pictures whose right segmentation is known.
#pragma once

#include "engine/stages/segmenter.h"

#include <gtest/gtest.h>

#include <functional>
#include <span>

namespace daub::test {

struct Scene {
    std::shared_ptr<const Image> image;
    LabelStore scribbles;
    LabelMap truth;
};

/// Colours each label of `truth` in its own way and adds noise. Nothing is painted yet.
Scene sceneOf(LabelMap truth, double noise = 0.02);

/// A disc for each id after the first, in a row on a background of the first. All are painted.
Scene discScene(Size size, std::span<const LabelId> ids);
Scene discScene(Size size = {120, 70});

/// A noisy grey micrograph of bright grains (2) all over a matrix (1), with strokes in one corner only.
/// `light` gives what is recorded for a value at a place, whose coordinates run from 0 to 1.
Scene grainScene(unsigned seed, int grains = 14, const std::function<double(double, Position)>& light = {});

Parameters presetParameters(std::string_view key);
/// The default preset, without encoders.
Parameters builtInParameters();

/// Changes one of the segmenter's inputs.
template <typename Value>
void edit(Segmenter& segmenter, Value Inputs::*member, std::type_identity_t<Value> value) {
    Inputs inputs = segmenter.inputs();
    inputs.*member = std::move(value);
    segmenter.setInputs(std::move(inputs));
}

void load(Segmenter& segmenter, const Scene& scene, const Parameters& parameters = {});
LabelMap segment(const BackendChoice& backends, const Scene& scene, const Parameters& parameters = {});

/// Equal at every pixel further than `margin` from the expected boundaries. Where colours tell the regions
/// apart, that is one pixel: forward differences let a boundary cut a corner pixel at no cost.
testing::AssertionResult sameRegions(const LabelMap& actual, const LabelMap& expected, int margin = 1);

} // namespace daub::test
