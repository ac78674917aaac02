#pragma once

#include "engine/workspace/installed_encoders.h"

#include <gtest/gtest.h>

/// ./run-tests fetches the encoders. Where it could not, the tests that need them are skipped.
#define DAUB_NEED_ENCODERS() \
    if (daub::installedEncoders().usable != daub::Encoders::All) { \
        GTEST_SKIP() << "DAUB_MODELS has no encoders"; \
    }
