#pragma once

#include <memory>
#include <utility>

namespace daub {

/// A value that never changes, so that copies are cheap.
template <typename T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : mValue(value == T{} ? nullptr : std::make_shared<const T>(std::move(value))) {}

    /// Whether it is the default value.
    bool empty() const { return !mValue; }
    const T& operator*() const {
        static const T none;
        return mValue ? *mValue : none;
    }
    const T* operator->() const { return &**this; }
    bool operator==(const Shared& other) const { return mValue == other.mValue || **this == *other; }

private:
    std::shared_ptr<const T> mValue;
};

} // namespace daub
