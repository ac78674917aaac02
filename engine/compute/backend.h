#pragma once

#include "engine/compute/cue_kernels.h"
#include "engine/compute/device.h"
#include "engine/compute/filter_kernels.h"
#include "engine/compute/job.h"
#include "engine/compute/solver_kernels.h"
#include "engine/compute/tensor_kernels.h"

namespace daub {

/// The arithmetic of the pipeline. A back end keeps no results and makes no decisions.
/// Planes are whole rows of a DeviceRaster, whose padding it may read and overwrite, unless noted.
class Backend : public Device,
                public CueKernels,
                public SolverKernels,
                public FilterKernels,
                public TensorKernels {
public:
    /// Another back end on the same processor, for another thread. Any thread may ask.
    virtual std::shared_ptr<Backend> sibling() const = 0;

    /// A back end on which another thread can work meanwhile, with this one's memory, and which lasts as
    /// long. Lane 0 is this one, and so is every other if one thread keeps the processor busy.
    virtual Backend& lane(int /*index*/) { return *this; }

    /// Whether jobs and `convertToLab` can read a host Raster where it lies.
    virtual bool readsHostMemory() const = 0;

    /// Calls the job for every pixel of `extent` and each of `planes` planes.
    virtual void run(const Job& job, Size extent, int planes = 1) = 0;
};

} // namespace daub
