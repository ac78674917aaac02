#pragma once

#include "engine/base/monitor.h"
#include "engine/io/files/file.h"

namespace daub::io {

/// The only use of the network. Throws Error with the cause, also if more than `expectedBytes` come.
Bytes fetchUrl(const std::string& url, std::size_t expectedBytes, const Monitor& monitor);

} // namespace daub::io
