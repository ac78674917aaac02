// Checks of the program's own logic, which release builds leave out. Bad input throws Error instead.
#pragma once

#include <cstdlib>
#include <iostream>

namespace daub {

template <typename Left, typename Right>
[[noreturn]] void failCheck(const char* file, int line, const char* condition, const Left& left,
                            const Right& right) {
    std::cerr << file << ':' << line << ": " << condition << " fails with " << +left << " and " << +right
              << '\n';
    std::abort();
}

} // namespace daub

/// As in DAUB_CHECK(area.right(), <=, size.width). The operands are numbers, and may be evaluated twice.
#ifdef NDEBUG
#define DAUB_CHECK(left, relation, right) static_cast<void>(sizeof((left)relation(right)))
#else
#define DAUB_CHECK(left, relation, right)                                                                    \
    ((left)relation(right)                                                                                   \
         ? void()                                                                                            \
         : ::daub::failCheck(__FILE__, __LINE__, #left " " #relation " " #right, left, right))
#endif
