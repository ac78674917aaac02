#pragma once

#include <optional>
#include <string>
#include <vector>

namespace daub::cuda {

/// What a bug report should say about CUDA.
struct Description {
    std::string build;                ///< The toolkit and the architectures.
    std::string driver;               ///< Empty if there is none.
    std::vector<std::string> devices; ///< The visible GPUs, usable or not. `makeCudaBackend` says why not.
};

/// Empty in a build without CUDA.
std::optional<Description> describeInstallation();

/// "13.0" for CUDA's 13000.
inline std::string versionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

} // namespace daub::cuda
