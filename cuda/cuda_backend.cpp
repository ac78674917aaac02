#include "cuda/cuda_backend.h"

#include "cuda/interop/gl_interop.h"
#include "cuda/runtime/description.h"
#include "cuda/runtime/kernels.h"
#include "engine/compute/backend.h"
#include "engine/compute/device_raster.h"
#include "engine/compute/formulas/hmax_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"

#include <nvtx3/nvToolsExt.h>

namespace daub {
namespace {

using cuda::check;
using cuda::versionText;

/// The name of the first visible GPU.
std::string findGpu() {
    int driver = 0;
    check(cudaDriverGetVersion(&driver), "asking for the driver's version");
    if (driver == 0) {
        throw backendError("no NVIDIA driver is installed");
    }
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver) {
        throw backendError("the NVIDIA driver supports CUDA " + versionText(driver) +
                           ", and this build needs " + versionText(CUDART_VERSION));
    }
    if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
        throw backendError("no NVIDIA GPU was found");
    }
    check(status, "looking for a GPU");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "asking for the GPU's name");
    return properties.name;
}

/// Planes that follow each other without a gap can be moved as one.
template <typename Byte>
bool isStacked(const Planes<Byte>& planes) {
    return planes.planeStride == planes.rowStride * planes.size.height;
}

class CudaBackend final : public Backend {
public:
    CudaBackend() {
        // Finds out now, not in mid-job, whether this build has code for this GPU.
        DeviceRaster<float> trial(*this, {1, 1});
        CudaBackend::zeroBytes(asBytes(trial.view()));
        cuda::run(mQueue, LevelCostsJob{trial.view()}, trial.size(), 1);
        mQueue.finish();
    }

    BackendKind kind() const override { return BackendKind::Cuda; }
    std::string deviceName() const override { return mName; }
    std::shared_ptr<Backend> sibling() const override { return makeCudaBackend(); }
    bool readsHostMemory() const override { return false; }

    std::size_t availableBytes() const override { return mQueue.availableBytes(); }
    void* allocate(std::size_t bytes) override { return mQueue.allocate(bytes); }
    void release(void* memory) noexcept override { mQueue.release(memory); }

    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override {
        const int together = isStacked(source) && isStacked(target) ? source.count : 1;
        const std::size_t rows = static_cast<std::size_t>(source.size.height) * together;
        // A copy in two dimensions reaches only half the bandwidth of a flat one.
        const bool flat = source.rowStride == source.size.width && target.rowStride == source.size.width;
        for (int plane = 0; plane < source.count; plane += together) {
            std::byte* to = target.row(0, plane);
            const std::byte* from = source.row(0, plane);
            check(
                flat ? cudaMemcpyAsync(to, from, rows * source.size.width, cudaMemcpyDefault, mQueue.stream())
                     : cudaMemcpy2DAsync(to, target.rowStride, from, source.rowStride, source.size.width,
                                         rows, cudaMemcpyDefault, mQueue.stream()),
                "copying");
        }
        // A copy from pageable memory has read its source on return; one into it may still be under way.
        cudaPointerAttributes attributes{};
        check(cudaPointerGetAttributes(&attributes, target.data), "locating memory");
        if (attributes.type != cudaMemoryTypeDevice) {
            mQueue.finish();
        }
    }
    void zeroBytes(Planes<std::byte> target) override {
        for (int plane = 0; plane < target.count; ++plane) {
            check(cudaMemset2DAsync(target.row(0, plane), target.rowStride, 0, target.size.width,
                                    target.size.height, mQueue.stream()),
                  "clearing memory");
        }
    }
    void finish() override { mQueue.finish(); }

    void beginRange(const char* name) override { nvtxRangePushA(name); }
    void endRange() noexcept override { nvtxRangePop(); }

    std::unique_ptr<TextureBridge> connectDisplay() override { return cuda::connectOpenGl(); }

    void run(const Job& job, Size extent, int planes) override { cuda::run(mQueue, job, extent, planes); }
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override {
        cuda::convertToLab(mQueue, srgb, colour);
    }
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override {
        cuda::logEnergy(mQueue, bands, target);
    }
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override {
        return cuda::gradientMagnitude(mQueue, colour, target);
    }
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override {
        cuda::distanceToStrokes(mQueue, strokes, label, target);
    }
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override {
        cuda::logDensity(mQueue, features, distance, table, target);
    }
    void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override {
        cuda::cost(mQueue, scores, strokes, planes, lambda, target);
    }
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override {
        cuda::applyLayer(mQueue, source, layer, target);
    }
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override {
        cuda::vote(mQueue, points, voters, ballots, target);
    }
    int iterationsPerPass(const Problem& problem) const override {
        return cuda::canFuse(problem) ? cuda::fusedIterations : 1;
    }
    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override {
        if (cuda::canFuse(problem)) {
            cuda::iterateFused(mQueue, problem, tau, iterations, from, to);
        } else {
            cuda::iteratePlain(mQueue, problem, tau, from, to);
        }
    }
    Energies measure(const Problem& problem, ConstState state) override {
        return cuda::measure(mQueue, problem, state);
    }
    LabelAreas countLabels(ConstLabelPlane labels) override { return cuda::countLabels(mQueue, labels); }
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override {
        cuda::convolve(mQueue, source, filter, target);
    }
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override {
        cuda::ridgeDerivatives(mQueue, grey, taps, target);
    }
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override {
        cuda::matchFilters(mQueue, source, bank, match, target);
    }
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override { return cuda::ranges(mQueue, planes); }

private:
    std::string mName = findGpu();
    cuda::Queue mQueue;
};

} // namespace

std::shared_ptr<Backend> makeCudaBackend() {
    return std::make_shared<CudaBackend>();
}

} // namespace daub
