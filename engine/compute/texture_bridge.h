#pragma once

#include "engine/data/planes.h"

#include <memory>

namespace daub {

/// A display texture that a back end can fill from its own memory, with no trip through the host.
/// The texture must outlive this object and keep its storage. Every call, the destructor included,
/// needs the texture's graphics context current. Failures throw a back end's Error.
class SharedTexture {
public:
    virtual ~SharedTexture() = default;

    /// `source` has the texture's size and format, and may be released once this returns.
    virtual void fill(Planes<const LabelId> source) = 0;
    virtual void fill(Planes<const Rgba> source) = 0;
};

/// Connects one graphics context to a back end's memory. It must outlive the textures it shares.
class TextureBridge {
public:
    virtual ~TextureBridge() = default;

    /// `name` is a two-dimensional texture with one or four bytes a pixel.
    virtual std::unique_ptr<SharedTexture> share(unsigned name) = 0;
};

} // namespace daub
