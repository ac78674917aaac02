// Stands in for engine/base/parallel.cpp under ThreadSanitizer, which cannot see how oneTBB synchronises.

#include "engine/base/parallel.h"

#include <future>

namespace daub {

void forEachRange(int count, const std::function<void(int, int)>& body) {
    const int middle = count / 2;
    std::future<void> firstHalf;
    if (middle > 0) {
        firstHalf = std::async(std::launch::async, body, 0, middle);
    }
    if (count > 0) {
        body(middle, count);
    }
    if (firstHalf.valid()) {
        firstHalf.get();
    }
}

void forEachIndex(int count, const std::function<void(int)>& body) {
    forEachRange(count, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            body(index);
        }
    });
}

int threadCount() {
    return 2;
}

} // namespace daub
