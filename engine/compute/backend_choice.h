#pragma once

#include <functional>
#include <memory>
#include <string>

namespace daub {

class Backend;

struct BackendChoice {
    std::shared_ptr<Backend> preferred;
    std::shared_ptr<Backend> fallback; ///< Takes a job that `preferred` cannot; may be null.
    std::string note;                  ///< Why `preferred` is not the GPU; empty if it is or was not wanted.

    /// The same choice for another thread.
    BackendChoice siblings() const;
    /// Tells the user why a job has moved to the fallback.
    std::string fallbackNotice(const std::exception& cause) const;
};

/// Runs the action on the preferred back end, and if that fails, again on the fallback. Returns a sentence
/// that says why the fallback was needed, or nothing.
std::string runWithFallback(const BackendChoice& backends, const std::function<void(Backend&)>& action);

} // namespace daub
