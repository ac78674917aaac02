#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/data/image.h"
#include "engine/data/retouch.h"

namespace daub {

struct MarkedObjects {
    Objects objects; ///< Those that no mark has touched are as they were, with or without an id.
    Runs deleted;
};

/// What becomes of a result's pieces under the marks that were made by hand.
MarkedObjects withMarks(Objects pieces, std::span<const ObjectMark> marks, const Image& image,
                        const BackendChoice& backends);

} // namespace daub
