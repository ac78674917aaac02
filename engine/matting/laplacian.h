#pragma once

#include "engine/base/monitor.h"
#include "engine/data/raster.h"
#include "engine/matting/colour.h"

#include <span>
#include <vector>

namespace daub::matting {

/// What a pixel's opacity is drawn to, and how strongly.
struct Prior {
    float opacity = 0;
    float weight = 0;
};

/// The matting Laplacian of Levin, Lischinski and Weiss: within each 3 x 3 window, opacity should be a linear
/// function of colour. Only the rows of the unknown pixels are kept.
class Laplacian {
public:
    /// The pixels must outlive this object.
    Laplacian(const Raster<Colour>& colours, std::span<const Point> unknown);

    /// Minimises it together with a prior for each unknown pixel, by conjugate gradients from `opacity`.
    void solve(std::span<const Prior> priors, Raster<float>& opacity, const Monitor& monitor) const;

private:
    static constexpr int reach = 2;
    static constexpr int side = 2 * reach + 1;
    using Stencil = std::array<float, side * side>;

    static Stencil stencilAt(const Raster<Colour>& colours, Point pixel);
    /// The plane has a margin of `reach`.
    float applied(std::size_t row, const Raster<float>& plane) const;

    std::span<const Point> mUnknown;
    std::vector<Stencil> mStencils;
};

} // namespace daub::matting
