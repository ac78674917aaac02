#include "engine/cpu/cpu_backend.h"

#include "engine/cpu/host_memory.h"
#include "engine/cpu/kernels.h"
#include "engine/cpu/parallel.h"
#include "engine/error.h"

#include <hwy/targets.h>

#include <cstring>

namespace daub {
namespace {

std::string instructionSet() {
    // Highway numbers its targets best first.
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    const std::int64_t best = usable & -usable;
    return best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best);
}

class CpuBackend final : public Backend {
public:
    BackendKind kind() const override { return BackendKind::Cpu; }
    std::string deviceName() const override { return mName; }
    std::shared_ptr<Backend> sibling() const override { return makeCpuBackend(); }
    bool readsHostMemory() const override { return true; }

    std::size_t availableBytes() const override { return cpu::availableHostBytes(); }
    void* allocate(std::size_t bytes) override { return cpu::allocateHost(bytes); }
    void release(void* memory) noexcept override { cpu::releaseHost(memory); }

    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override {
        for (int plane = 0; plane < source.count; ++plane) {
            for (int y = 0; y < source.size.height; ++y) {
                std::memcpy(target.row(y, plane), source.row(y, plane), source.size.width);
            }
        }
    }
    void zeroBytes(Planes<std::byte> target) override {
        for (int plane = 0; plane < target.count; ++plane) {
            for (int y = 0; y < target.size.height; ++y) {
                std::memset(target.row(y, plane), 0, target.size.width);
            }
        }
    }
    void finish() override {}

    std::unique_ptr<TextureBridge> connectDisplay() override {
        throw BackendError("results from the CPU are in host memory");
    }

    void run(const Job& job, Size extent, int planes) override { cpu::run(job, extent, planes); }
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override { cpu::convertToLab(srgb, colour); }
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override { cpu::logEnergy(bands, target); }
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override {
        return cpu::gradientMagnitude(colour, target);
    }
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override {
        cpu::distanceToStrokes(strokes, label, target);
    }
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override {
        cpu::logDensity(features, distance, table, target);
    }
    void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override {
        cpu::cost(scores, strokes, planes, lambda, target);
    }
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override {
        cpu::applyLayer(source, layer, target);
    }
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override {
        cpu::vote(points, voters, ballots, target);
    }
    int iterationsPerPass(const Problem& /*problem*/) const override { return cpu::iterationsPerPass; }
    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override {
        cpu::iterate(problem, tau, iterations, from, to);
    }
    Energies measure(const Problem& problem, ConstState state) override {
        return cpu::measure(problem, state);
    }
    LabelAreas countLabels(ConstLabelPlane labels) override { return cpu::countLabels(labels); }
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override {
        cpu::convolve(source, filter, target);
    }
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override {
        cpu::ridgeDerivatives(grey, taps, target);
    }
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override {
        cpu::matchFilters(source, bank, match, target);
    }
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override { return cpu::ranges(planes); }

private:
    std::string mName = std::to_string(cpu::threadCount()) +
                        (cpu::threadCount() == 1 ? " thread, " : " threads, ") + instructionSet();
};

} // namespace

std::shared_ptr<Backend> makeCpuBackend() {
    return std::make_shared<CpuBackend>();
}

} // namespace daub
