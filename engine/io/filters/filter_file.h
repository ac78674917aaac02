// HMAX's filter files: text that holds Gabors or prototypes. docs/filters.md gives the layout.
#pragma once

#include "engine/filters/hmax/filter_bank.h"
#include "engine/io/files/file.h"

namespace daub::io {

/// Throws Error naming what is malformed, and where.
FilterBank decodeFilterBank(ByteView file);
Bytes encodeFilterBank(const FilterBank& bank);

} // namespace daub::io
