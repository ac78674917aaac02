#include "engine/cues/cue.h"

#include "engine/base/registry.h"

namespace daub {

std::span<const CueKind> cueKinds() {
    static const std::array all{
        DAUB_REGISTER(CueKind, densityCue),
        DAUB_REGISTER(CueKind, contextCue),
    };
    return all;
}

} // namespace daub
