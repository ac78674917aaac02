#include "engine/compute/backend_choice.h"

#include "engine/base/error.h"
#include "engine/compute/backend.h"

namespace daub {

BackendChoice BackendChoice::siblings() const {
    const std::shared_ptr<Backend> reserve = fallback ? fallback->sibling() : nullptr;
    try {
        return {preferred->sibling(), reserve, note};
    } catch (const Error& error) {
        if (!reserve || !error.fromBackend()) {
            throw;
        }
        return {reserve, nullptr, error.what()};
    }
}

std::string BackendChoice::fallbackNotice(const std::exception& cause) const {
    return std::string("Using the ") + backendName(fallback->kind()) + ": " + cause.what();
}

std::string runWithFallback(const BackendChoice& backends, const std::function<void(Backend&)>& action) {
    try {
        action(*backends.preferred);
        return {};
    } catch (const Error& error) {
        if (!backends.fallback || !error.fromBackend()) {
            throw;
        }
        action(*backends.fallback);
        return backends.fallbackNotice(error);
    }
}

} // namespace daub
