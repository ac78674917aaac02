#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/cues/inputs.h"

namespace daub {

/// Whether the inputs have the very embeddings that their parameters ask for, which may be none.
bool isEncoded(const Inputs& inputs);

/// Those embeddings, which may take seconds. The latest are kept for the whole process, within a bound, so an
/// image that one thread has encoded costs another nothing. Throws Error, also if an encoder is missing.
std::shared_ptr<const Embeddings> embeddingsFor(const BackendChoice& backends, const Inputs& inputs,
                                                const Monitor& monitor = unwatched);

} // namespace daub
