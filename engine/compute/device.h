#pragma once

#include "engine/compute/texture_bridge.h"
#include "engine/data/planes.h"

#include <memory>
#include <string>

namespace daub {

enum class BackendKind { Cpu, Cuda };

/// "CPU" or "CUDA".
inline const char* backendName(BackendKind kind) {
    return kind == BackendKind::Cuda ? "CUDA" : "CPU";
}

/// A processor and its memory. Work runs in the order it was given and may still be under way when a
/// call returns, unless the call hands back a result. One thread at a time gives it work; `kind`,
/// `deviceName`, `release` and `connectDisplay` may be called from any. Failures throw a back end's Error.
class Device {
public:
    virtual ~Device() = default;

    virtual BackendKind kind() const = 0;
    virtual std::string deviceName() const = 0;

    /// How much more could be allocated now.
    virtual std::size_t availableBytes() const = 0;
    /// Uninitialised memory, aligned to 64 bytes.
    virtual void* allocate(std::size_t bytes) = 0;
    virtual void release(void* memory) noexcept = 0;

    /// Either side may be host or device memory. Host memory is free for other use on return.
    virtual void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) = 0;
    virtual void zeroBytes(Planes<std::byte> target) = 0;
    /// Waits for all work given so far.
    virtual void finish() = 0;

    /// These bracket the work given between them, under a name for profilers.
    virtual void beginRange(const char* /*name*/) {}
    virtual void endRange() noexcept {}

    /// Links the graphics context that is current on this thread, or throws to say why it cannot.
    virtual std::unique_ptr<TextureBridge> connectDisplay() = 0;
};

} // namespace daub
