#pragma once

#include <functional>

namespace daub {

/// Splits 0 ... count - 1 into ranges and calls `body(begin, end)` on each, from several threads.
void forEachRange(int count, const std::function<void(int begin, int end)>& body);
void forEachIndex(int count, const std::function<void(int index)>& body);

/// How many threads such loops can use.
int threadCount();

/// While it waits for its own loops, the thread takes up no others.
void isolated(const std::function<void()>& body);

} // namespace daub
