#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/formulas/intake_jobs.h"
#include "engine/data/image.h"

#include <variant>

namespace daub {

/// A picture in a back end's memory, laid out in any way.
struct DeviceArray {
    std::variant<const std::uint8_t*, const std::uint16_t*, const float*> first;
    Size size;
    int channels;
    SampleStrides strides;
};

/// The image that those samples would make on the host, as a copy that stays where they are. One with holes,
/// or with only scattered colour, is fetched after all. The back end is the image's from then on.
Image residentImage(const std::shared_ptr<Backend>& backend, const DeviceArray& array, ColourModel model,
                    ImageDetails details);

} // namespace daub
