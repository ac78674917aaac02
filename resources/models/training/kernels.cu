// The two steps of training that PyTorch is too slow at. Without nvcc they compile as C++, for small trials.
#include <cmath>

#ifdef __CUDACC__
#define STEP __device__
#else
#define STEP
#endif

namespace {

#ifdef __CUDACC__
constexpr int threads = 128;

template <typename Step>
__global__ void stepKernel(Step step, int count) {
    const int index = blockIdx.x * threads + threadIdx.x;
    if (index < count) {
        step(index, blockIdx.y);
    }
}

template <typename Step>
int forEach(Step step, int count, int planes, void* stream) {
    const dim3 blocks((count + threads - 1) / threads, planes);
    stepKernel<<<blocks, threads, 0, static_cast<cudaStream_t>(stream)>>>(step, count);
    return cudaGetLastError();
}
#else
template <typename Step>
int forEach(Step step, int count, int planes, void* /*stream*/) {
    for (long plane = 0; plane < planes; ++plane) {
        for (int index = 0; index < count; ++index) {
            step(index, plane);
        }
    }
    return 0;
}
#endif

constexpr int featureCount = 9;
constexpr float farAway = 1000;

} // namespace

struct alignas(16) Sample {
    float features[featureCount];
    float x;
    float y;
    float logWeight;
};

extern "C" int logKernelSum(const float* features, const float* reach, const Sample* samples, float* target,
                            int planes, int labels, int height, int width, int sampleCount, void* stream) {
    const int area = height * width;
    const auto step = [=] STEP(int pixel, long plane) {
        float values[featureCount];
        for (int feature = 0; feature < featureCount; ++feature) {
            values[feature] = features[(plane / labels * featureCount + feature) * area + pixel];
        }
        const float falloff = 1 / (reach[plane * area + pixel] * reach[plane * area + pixel]);
        const float x = pixel % width;
        const float y = pixel / width;
        float largest = -1e30F;
        float sum = 0;
        for (int index = 0; index < sampleCount; ++index) {
            const Sample sample = samples[plane * sampleCount + index];
            float squared = ((x - sample.x) * (x - sample.x) + (y - sample.y) * (y - sample.y)) * falloff;
            for (int feature = 0; feature < featureCount; ++feature) {
                const float difference = values[feature] - sample.features[feature];
                squared += difference * difference;
            }
            const float exponent = sample.logWeight - squared / 2;
            const float ratio = expf(-fminf(fabsf(exponent - largest), 30));
            sum = exponent > largest ? sum * ratio + 1 : sum + ratio;
            largest = fmaxf(largest, exponent);
        }
        target[plane * area + pixel] = largest + logf(sum);
    };
    return forEach(step, area, planes, stream);
}

/// Exact up to 8 pixels and within a few percent up to `limit`, beyond which it may be too large.
extern "C" int distanceTo(const bool* mask, float* vertical, float* target, int planes, int height, int width,
                          int limit, void* stream) {
    const int area = height * width;
    const auto alongColumn = [=] STEP(int x, long plane) {
        const bool* __restrict__ marked = mask + plane * area + x;
        float* __restrict__ column = vertical + plane * area + x;
        float distance = farAway;
        for (int y = 0; y < height; ++y) {
            column[y * width] = distance = marked[y * width] ? 0 : distance + 1;
        }
        for (int y = height - 1; y >= 0; --y) {
            column[y * width] = distance = fminf(distance + 1, column[y * width]);
        }
    };
    const auto alongRow = [=] STEP(int pixel, long plane) {
        const int x = pixel % width;
        const float* here = vertical + plane * area + pixel;
        float best = *here * *here;
        for (int shift = 1; shift * shift < best && shift <= limit; shift += 1 + shift / 8) {
            const float nearer =
                fminf(shift <= x ? here[-shift] : farAway, x + shift < width ? here[shift] : farAway);
            best = fminf(best, nearer * nearer + shift * shift);
        }
        target[plane * area + pixel] = sqrtf(best);
    };
    const int status = forEach(alongColumn, width, planes, stream);
    return status != 0 ? status : forEach(alongRow, area, planes, stream);
}
