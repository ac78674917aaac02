// This clang cannot compile for this CUDA. With these declarations, clang-tidy reads kernels as C++.
#pragma once

#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#undef __grid_constant__
#define __grid_constant__
#define __launch_bounds__(...)

void __syncthreads();
void __syncwarp();
template <typename T>
T __ldg(const T* address);
template <typename T>
T __shfl_sync(unsigned lanes, T value, int lane);
unsigned __ballot_sync(unsigned lanes, int predicate);
template <typename T>
T __shfl_up_sync(unsigned lanes, T value, unsigned offset);
template <typename T>
T __shfl_down_sync(unsigned lanes, T value, unsigned offset);
template <typename T>
T __shfl_xor_sync(unsigned lanes, T value, int mask);
std::size_t __cvta_generic_to_shared(const void* pointer);
template <typename T>
T atomicAdd(T* total, T value);
int __clz(int bits);
int __popc(unsigned bits);
unsigned __vcmpeq4(unsigned first, unsigned second);
int __ffs(int bits);
float __fdividef(float dividend, float divisor);
float __saturatef(float value);
float rsqrtf(float value);
