#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace daub {

/// Every failure. Its message is one line, fit to show to the user.
class Error : public std::runtime_error {
public:
    enum class Cause {
        Input,
        Backend ///< It failed or has too little memory; another one may still manage the job.
    };

    explicit Error(const std::string& message, Cause cause = Cause::Input)
        : std::runtime_error(message), mCause(cause) {}

    bool fromBackend() const { return mCause == Cause::Backend; }

private:
    Cause mCause;
};

inline Error backendError(const std::string& message) {
    return Error(message, Error::Cause::Backend);
}

/// Returns `action()`, with the subject put before the message of any Error but a back end's.
template <typename Action>
auto withContext(const std::string& subject, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw error.fromBackend() ? error : Error(subject + ": " + error.what());
    }
}

/// What to tell the user about any exception.
inline std::string causeOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

} // namespace daub
