#pragma once

#include "engine/base/geometry.h"

#include <utility>

namespace daub {

/// The comparisons of Batcher's odd-even merge sort of N values. Being fixed at compile time, they
/// sort values that live in registers, with no branch.
template <int N>
struct SortingNetwork {
    int first[N * N]{};
    int second[N * N]{};
    int length = 0;

    DAUB_HOST_DEVICE constexpr SortingNetwork() {
        for (int run = 1; run < N; run *= 2) {
            for (int gap = run; gap >= 1; gap /= 2) {
                for (int start = gap % run; start + gap < N; start += 2 * gap) {
                    for (int i = start; i < start + gap && i + gap < N; ++i) {
                        if (i / (2 * run) == (i + gap) / (2 * run)) {
                            first[length] = i;
                            second[length++] = i + gap;
                        }
                    }
                }
            }
        }
    }
};

template <int N, int Step>
constexpr int firstCompared = SortingNetwork<N>().first[Step];
template <int N, int Step>
constexpr int secondCompared = SortingNetwork<N>().second[Step];
template <int N>
using SortingSteps = std::make_integer_sequence<int, SortingNetwork<N>().length>;

} // namespace daub
