// The jobs that work along a line. A thread for each line would be slow on a GPU.
#pragma once

#include "cuda/runtime/queue.h"
#include "engine/compute/formulas/guess_jobs.h"
#include "engine/compute/formulas/shortlist.h"

namespace daub::cuda {

void launchJob(Queue& queue, const ExtendPathsJob& job, Size extent, int planes);
void launchJob(Queue& queue, const RowMeanJob& job, Size extent, int planes);
void launchJob(Queue& queue, const DropOutsidersJob& job, Size extent, int planes);

} // namespace daub::cuda
