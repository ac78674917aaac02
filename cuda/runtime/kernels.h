// nvcc reads this file as C++17.
#pragma once

#include "cuda/interop/gl_interop.h"
#include "cuda/runtime/queue.h"
#include "engine/compute/backend.h"

#include <map>
#include <nvtx3/nvToolsExt.h>

namespace daub::cuda {

/// Several iterations in registers, for the problems that `canFuse` accepts.
constexpr int fusedIterations = 4;
constexpr int mostFusedLabels = 16;
constexpr int fusedTileSide = 24;
constexpr int fusedTileMargin = 8;
bool canFuse(const Problem& problem);
void iterateFused(Queue& queue, const Problem& problem, float tau, int iterations, ConstState from, State to);
/// One iteration of any problem, as a primal and a dual kernel with a thread for each pixel.
void iteratePlain(Queue& queue, const Problem& problem, float tau, ConstState from, State to);

/// These return false, and do nothing, for a GPU or a shape that they do not suit.
bool denseIfThin(Queue& queue, ConstFloatPlanes source, const Dense& layer, FloatPlanes target);
bool attendIfThin(Queue& queue, ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                  int heads, FloatPlanes target);
bool layerOnTensorCores(Queue& queue, const LayerInputs& source, const NetworkLayer& layer,
                        FloatPlanes target);
bool denseOnTensorCores(Queue& queue, ConstFloatPlanes source, const Dense& layer, FloatPlanes target);
bool attendOnTensorCores(Queue& queue, ConstFloatPlanes queries, ConstFloatPlanes keys,
                         ConstFloatPlanes values, int heads, FloatPlanes target);

/// Each kernel is defined in the file that has its device code.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(GpuLimits most);
    /// One of its lanes.
    explicit CudaBackend(const CudaBackend* parent) : mName(parent->mName), mQueue(&parent->mQueue) {}

    BackendKind kind() const override { return BackendKind::Cuda; }
    std::string deviceName() const override { return mName; }
    std::shared_ptr<Backend> sibling() const override {
        return std::make_shared<CudaBackend>(mQueue.limits());
    }
    Backend& lane(int index) override;
    bool readsHostMemory() const override { return false; }

    std::size_t availableBytes() const override;
    void* allocate(std::size_t bytes) override { return mQueue.blocks().allocate(bytes); }
    void release(void* memory) noexcept override { mQueue.blocks().release(memory); }

    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override;
    void zeroBytes(Planes<std::byte> target) override;
    void finish() override { mQueue.finish(); }
    void beginRange(const char* name) override { nvtxRangePushA(name); }
    void endRange() noexcept override { nvtxRangePop(); }
    std::unique_ptr<TextureBridge> connectDisplay() override { return connectOpenGl(); }

    void run(const Job& job, Size extent, int planes) override;
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override;
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override;
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override;
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override;
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override;
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override;
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override;
    void applyForest(ConstFloatPlanes features, Planes<const TreeNode> trees, FloatPlanes target) override;

    const float* weightsOf(const Tensors& model, const std::string& name) override;
    void applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) override;
    void normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) override;
    void attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                FloatPlanes target) override;
    void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override;
    int iterationsPerPass(const Problem& problem) const override {
        return canFuse(problem) ? fusedIterations : 1;
    }
    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override;
    Energies measure(const Problem& problem, ConstState state) override;
    Tiling tiling() const override { return {fusedTileSide, fusedTileMargin, mostFusedLabels, 1.4F}; }
    void markContenders(const Problem& problem, ConstFloatPlanes shares, Planes<std::uint8_t> marks) override;
    void iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                      ConstState from, State to) override;
    LabelAreas countLabels(ConstLabelPlane labels) override;
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override;
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override;
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override;
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override;

private:
    static std::string findGpu();
    void copyRow(const void* source, void* target, std::size_t bytes);

    std::string mName = findGpu();
    Queue mQueue;
    std::map<int, std::unique_ptr<CudaBackend>> mLanes;
};

} // namespace daub::cuda
