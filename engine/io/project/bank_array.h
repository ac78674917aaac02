// HMAX's filter banks as .npy, which keeps every bit of them.
#pragma once

#include "engine/filters/filter_settings.h"
#include "engine/filters/hmax/hmax.h"
#include "engine/io/files/file.h"

#include <array>

namespace daub::io {

struct BankSlot {
    const char* key;
    std::shared_ptr<const FilterBank> HmaxSettings::*bank;

    auto& in(auto& parameters) const { return parameters.features.filters.template of<HmaxSettings>().*bank; }
};

/// Journals refer to them by their index.
inline constexpr std::array bankSlots{BankSlot{"gabors", &HmaxSettings::gabors},
                                      BankSlot{"prototypes", &HmaxSettings::prototypes}};

/// With the shape (filters, depth x side, side). Throws Error for a bank that could not be read back.
Bytes encodeBankArray(const FilterBank& bank);
std::shared_ptr<const FilterBank> decodeBankArray(ByteView file);

} // namespace daub::io
