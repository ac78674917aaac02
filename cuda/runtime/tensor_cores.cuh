// Matrix products on the tensor cores of Ampere and later. Each float is split into two halves and three of
// the four products are taken, which keeps nearly a float's precision for values within a half's range.
#pragma once

#include "cuda/runtime/launch.cuh"

#include <cuda_fp16.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define DAUB_PTX(...) asm volatile(__VA_ARGS__)
#else
#define DAUB_PTX(...)
#endif

namespace daub::cuda {

/// Two neighbouring floats, as a pair of halves and a pair with what those have left.
struct SplitPair {
    unsigned high;
    unsigned low;

    __device__ SplitPair(float first, float second) {
        const __half2 rounded = __floats2half2_rn(first, second);
        const __half2 rest = __floats2half2_rn(first - __low2float(rounded), second - __high2float(rounded));
        const __half2_raw parts[] = {rounded, rest};
        memcpy(&high, &parts[0], sizeof(high));
        memcpy(&low, &parts[1], sizeof(low));
    }
};

/// A lane's share of four 8 x 8 matrices: row lane / 4, and two columns from 2 * (lane % 4) on.
struct Fragment {
    unsigned high[4] = {};
    unsigned low[4] = {};

    __device__ void set(int matrix, SplitPair pair) {
        high[matrix] = pair.high;
        low[matrix] = pair.low;
    }
};

/// Reads four 8 x 8 matrices of halves from shared memory. Each lane gives the address of one row.
template <bool Transposed>
__device__ void loadMatrices(const void* row, [[maybe_unused]] unsigned (&to)[4]) {
    [[maybe_unused]] const auto address = static_cast<unsigned>(__cvta_generic_to_shared(row));
    if (Transposed) { // NOLINT(bugprone-branch-clone)
        DAUB_PTX("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
    } else {
        DAUB_PTX("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
    }
}

/// A matrix in shared memory. The padding puts eight rows on different banks.
template <int Rows, int Columns>
struct alignas(16) SplitTile {
    static constexpr int pairs = Columns / 2 + 4;
    unsigned high[Rows][pairs];
    unsigned low[Rows][pairs];

    __device__ void store(int row, int column, float4 values) {
        const SplitPair first(values.x, values.y);
        const SplitPair second(values.z, values.w);
        *reinterpret_cast<uint2*>(&high[row][column / 2]) = {first.high, second.high};
        *reinterpret_cast<uint2*>(&low[row][column / 2]) = {first.low, second.low};
    }

    /// The 16 x 16 from there on, as its upper left, lower left, upper right and lower right quarters, each
    /// perhaps transposed.
    template <bool Transposed>
    __device__ Fragment load(int row, int column) const {
        const auto lane = static_cast<int>(threadIdx.x);
        Fragment fragment;
        const int pair = column / 2 + lane / 16 * 4;
        loadMatrices<Transposed>(&high[row + lane % 16][pair], fragment.high);
        loadMatrices<Transposed>(&low[row + lane % 16][pair], fragment.low);
        return fragment;
    }
};

/// A lane's share of 16 x 8 sums: two columns as in a Fragment, in row lane / 4 and then eight rows on.
struct Sums {
    float at[4] = {};

    /// Adds the product of a 16 x 16 with the 16 x 8 whose upper and lower parts are those of `right`,
    /// transposed.
    __device__ void add(const Fragment& left, const Fragment& right, int upper, int lower) {
        // Tensor cores round their sums towards zero, so long ones are kept outside them.
        float product[4] = {};
        const auto multiply = [&]([[maybe_unused]] const unsigned(&a)[4],
                                  [[maybe_unused]] const unsigned(&b)[4]) {
            DAUB_PTX("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
                     "{%8, %9}, "
                     "{%0, %1, %2, %3};"
                     : "+f"(product[0]), "+f"(product[1]), "+f"(product[2]), "+f"(product[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[upper]), "r"(b[lower]));
        };
        static_cast<void>(upper + lower);
        multiply(left.low, right.high);
        multiply(left.high, right.low);
        multiply(left.high, right.high);
#pragma unroll
        for (int index = 0; index < 4; ++index) {
            at[index] += product[index];
        }
    }

    /// Adds the product of a 16 x 8 and an 8 x 8. Each has its high halves first, and then its low ones.
    __device__ void addNarrow([[maybe_unused]] const unsigned (&left)[4], [[maybe_unused]] uint2 right) {
        DAUB_PTX("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%9}, "
                 "{%0, %1, %2, %3};"
                 "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
                 "{%8, %8}, {%0, %1, %2, %3};"
                 : "+f"(at[0]), "+f"(at[1]), "+f"(at[2]), "+f"(at[3])
                 : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right.x), "r"(right.y));
    }
};

/// Four floats from an aligned place in a row, with zeros from its end on. Nothing waits for the read until
/// they are used.
struct Quad {
    float4 read;
    int valid;

    Quad() = default;
    __device__ Quad(const float* row, int column, int width, bool isRow = true)
        : read(*reinterpret_cast<const float4*>(row + (column < width ? column : 0))),
          valid(isRow ? width - column : 0) {}

    __device__ float4 values() const {
        return {valid > 0 ? read.x : 0, valid > 1 ? read.y : 0, valid > 2 ? read.z : 0,
                valid > 3 ? read.w : 0};
    }
};

/// Whether the code that this GPU runs was built with them. Turing's are left alone, since some of its cards
/// have none.
template <typename Kernel>
bool usesTensorCores(Kernel kernel) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)), "asking about a kernel");
    return attributes.ptxVersion >= 80;
}

} // namespace daub::cuda
