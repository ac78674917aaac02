#include "cuda/runtime/description.h"

#include "cuda/runtime/check.h"

#include <fstream>

namespace daub::cuda {
namespace {

std::string describeDriver() {
    int version = 0;
    check(cudaDriverGetVersion(&version), "asking for the driver's version");
    if (version == 0) {
        return {};
    }
    // The runtime does not know the release, by which people know their driver.
    std::string release;
    std::ifstream("/sys/module/nvidia/version") >> release;
    return (release.empty() ? "" : release + ", ") + "for CUDA " + versionText(version);
}

std::string describeDevice(int index) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, index), "asking for a GPU's properties");
    return std::string(properties.name) + ", sm_" + std::to_string(10 * properties.major + properties.minor) +
           ", " + std::to_string(properties.totalGlobalMem >> 20) + " MiB";
}

} // namespace

std::optional<Description> describeInstallation() {
    Description description;
    description.build = "toolkit " + versionText(CUDART_VERSION) + ", architectures " DAUB_CUDA_ARCHITECTURES;
    try {
        description.driver = describeDriver();
        int count = 0;
        check(cudaGetDeviceCount(&count), "looking for a GPU");
        for (int index = 0; index < count; ++index) {
            description.devices.push_back(describeDevice(index));
        }
    } catch (const Error&) {
        // Making the back end fails likewise, with a plainer reason.
    }
    return description;
}

} // namespace daub::cuda
