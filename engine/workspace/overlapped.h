#pragma once

#include "engine/base/error.h"

#include <future>
#include <utility>
#include <variant>

namespace daub {

/// Why one item did not get through.
struct Failure {
    std::string cause;
};

/// Takes items through three stages, so that the next is loaded and the last is written while one is solved:
///     write(index, solve(index, load(index)))
/// `solve` and `report` run on the calling thread, and the others one call at a time on other threads.
/// `report(index, outcome)` gets a variant of what `write` returned and Failure, for each item in order, and
/// ends the run by returning false.
template <typename Load, typename Solve, typename Write, typename Report>
void runOverlapped(std::size_t count, Load load, Solve solve, Write write, Report report) {
    using Loaded = std::invoke_result_t<Load, std::size_t>;
    using Solved = std::invoke_result_t<Solve, std::size_t, Loaded>;
    using Written = std::invoke_result_t<Write, std::size_t, Solved>;
    const auto startLoading = [&](std::size_t index) {
        return index < count ? std::async(std::launch::async, std::ref(load), index) : std::future<Loaded>();
    };
    const auto outcomeOf = [](std::future<Written>& writing) -> std::variant<Written, Failure> {
        try {
            return writing.get();
        } catch (const std::exception& error) {
            return Failure{causeOf(error)};
        }
    };

    std::future<Loaded> loading = startLoading(0);
    std::future<Written> writing;
    for (std::size_t index = 0; index < count; ++index) {
        loading.wait();
        std::future<Loaded> loaded = std::exchange(loading, startLoading(index + 1));
        // A deferred future keeps a failure until the item's turn to be reported.
        std::future<Solved> solved =
            std::async(std::launch::deferred, [&] { return solve(index, loaded.get()); });
        solved.wait();
        if (index > 0 && !report(index - 1, outcomeOf(writing))) {
            return;
        }
        writing = std::async(std::launch::async, [&write, index, ready = std::move(solved)]() mutable {
            return write(index, ready.get());
        });
    }
    if (count > 0) {
        report(count - 1, outcomeOf(writing));
    }
}

} // namespace daub
