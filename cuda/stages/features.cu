// Colour conversion, texture energy and gradients.
#include "cuda/runtime/kernels.h"
#include "cuda/runtime/launch.cuh"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/data/colour.h"

#include <numeric>

namespace daub::cuda {
namespace {

struct LabStep {
    ConstFloatPlanes srgb;
    FloatPlanes colour;

    static __device__ float linearLight(float encoded) {
        return encoded > lab::gammaKnee
                   ? powf((encoded + lab::gammaOffset) / (1 + lab::gammaOffset), lab::gammaExponent)
                   : encoded / lab::gammaSlope;
    }

    static __device__ float root(lab::Mix mix, float red, float green, float blue) {
        const float value = mix.red * red + mix.green * green + mix.blue * blue;
        return value > lab::rootKnee ? cbrtf(value) : value * lab::rootSlope + lab::rootOffset;
    }

    __device__ void operator()(int x, int y, int /*plane*/) const {
        const float red = linearLight(srgb(x, y, 0));
        const float green = linearLight(srgb(x, y, 1));
        const float blue = linearLight(srgb(x, y, 2));
        const float rootY = root(lab::mixForY(), red, green, blue);
        colour(x, y, 0) = rootY * lab::lightnessScale - lab::lightnessOffset;
        colour(x, y, 1) =
            (root(lab::mixForX(), red, green, blue) - rootY) * (lab::aScale * model::chromaGain);
        colour(x, y, 2) =
            (rootY - root(lab::mixForZ(), red, green, blue)) * (lab::bScale * model::chromaGain);
    }
};

/// Blurs magnitudes down the columns, or along the rows and then takes the logarithm.
template <bool AlongRows>
struct EnergyBlurStep {
    ConstFloatPlanes source;
    TextureBlur blur;
    FloatPlanes target;

    __device__ void operator()(int x, int y, int plane) const {
        float sum = 0;
        for (int i = -model::textureBlurRadius; i <= model::textureBlurRadius; ++i) {
            const float value = AlongRows ? source(clamped(x + i, 0, source.size.width - 1), y, plane)
                                          : source(x, clamped(y + i, 0, source.size.height - 1), plane);
            sum += blur.taps[i < 0 ? -i : i] * fabsf(value);
        }
        target(x, y, plane) = AlongRows ? logf(sum + model::textureFloor) : sum;
    }
};

__global__ void gradientKernel(Crew crew, ConstFloatPlanes colour, FloatPlanes target, double* blockSums) {
    double sum = 0;
    crew.share([&](int x, int y, Strided<float> /*workspace*/) {
        float squared = 0;
        for (int channel = 0; channel < colour.count; ++channel) {
            const float here = colour(x, y, channel);
            const float dx = colour(lesser(x + 1, colour.size.width - 1), y, channel) - here;
            const float dy = colour(x, lesser(y + 1, colour.size.height - 1), channel) - here;
            squared += dx * dx + dy * dy;
        }
        sum += target(x, y) = sqrtf(squared);
    });
    sum = blockSum(sum);
    if (threadIdx.x == 0) {
        blockSums[blockIdx.x] = sum;
    }
}

} // namespace

void CudaBackend::convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) {
    forEachPixel(mQueue, LabStep{srgb, colour}, colour.size);
}

void CudaBackend::logEnergy(ConstFloatPlanes bands, FloatPlanes target) {
    FloatPlanes halfway = target;
    halfway.data = mQueue.scratch<float>(target.planeStride * target.count);
    forEachPixel(mQueue, EnergyBlurStep<false>{bands, {}, halfway}, target.size, target.count);
    forEachPixel(mQueue, EnergyBlurStep<true>{halfway, {}, target}, target.size, target.count);
}

double CudaBackend::gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) {
    const Crew crew(mQueue, colour.size);
    auto* blockSums = mQueue.results<double>();
    launch(mQueue, gradientKernel, crew.blocks, blockThreads, crew, colour, target, blockSums);
    mQueue.finish();
    return std::accumulate(blockSums, blockSums + crew.blocks, 0.0) / static_cast<double>(colour.size.area());
}

} // namespace daub::cuda
