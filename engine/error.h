#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace daub {

/// A failure whose message is one line, fit to show to the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The back end failed or has too little memory; another one may still manage the job.
class BackendError : public Error {
public:
    using Error::Error;
};

/// What to tell the user about any exception.
inline std::string causeOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

} // namespace daub
