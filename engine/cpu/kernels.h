#pragma once

#include "engine/base/error.h"
#include "engine/base/host_memory.h"
#include "engine/compute/backend.h"
#include "engine/compute/host_distance.h"
#include "engine/cpu/host_blocks.h"
#include "engine/data/tensors.h"

namespace daub::cpu {

/// Each kernel is defined in the file that has its vector code.
class CpuBackend final : public Backend {
public:
    BackendKind kind() const override { return BackendKind::Cpu; }
    std::string deviceName() const override;
    std::shared_ptr<Backend> sibling() const override { return std::make_shared<CpuBackend>(); }
    bool readsHostMemory() const override { return true; }

    std::size_t availableBytes() const override { return availableHostBytes(); }
    void* allocate(std::size_t bytes) override { return allocateBlock(bytes); }
    void release(void* memory) noexcept override { releaseBlock(memory); }
    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override;
    void zeroBytes(Planes<std::byte> target) override;
    void finish() override {}
    std::unique_ptr<TextureBridge> connectDisplay() override {
        throw backendError("results from the CPU are in host memory");
    }

    void run(const Job& job, Size extent, int planes) override;
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override;
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override;
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override;
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override {
        distancesOnHost(strokes, label, target);
    }
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override;
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override;
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override;
    void applyForest(ConstFloatPlanes features, Planes<const TreeNode> trees, FloatPlanes target) override;

    const float* weightsOf(const Tensors& model, const std::string& name) override {
        return model.at(name).data();
    }
    void applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) override;
    void normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) override;
    void attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                FloatPlanes target) override;
    void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override;
    int iterationsPerPass(const Problem& /*problem*/) const override { return 12; }
    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override;
    Energies measure(const Problem& problem, ConstState state) override;
    Tiling tiling() const override { return {72, 16, labelIdCount, 1.7F}; }
    void markContenders(const Problem& problem, ConstFloatPlanes shares, Planes<std::uint8_t> marks) override;
    void iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                      ConstState from, State to) override;
    LabelAreas countLabels(ConstLabelPlane labels) override;
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override;
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override;
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override;
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override;
};

} // namespace daub::cpu
