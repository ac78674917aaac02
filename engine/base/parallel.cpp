#include "engine/base/parallel.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace daub {

void forEachRange(int count, const std::function<void(int, int)>& body) {
    tbb::parallel_for(tbb::blocked_range<int>(0, count),
                      [&](const tbb::blocked_range<int>& range) { body(range.begin(), range.end()); });
}

void forEachIndex(int count, const std::function<void(int)>& body) {
    tbb::parallel_for(0, count, body);
}

void isolated(const std::function<void()>& body) {
    tbb::this_task_arena::isolate(body);
}

int threadCount() {
    return tbb::this_task_arena::max_concurrency();
}

} // namespace daub
