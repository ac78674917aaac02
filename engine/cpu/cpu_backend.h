#pragma once

#include <memory>

namespace daub {

class Backend;

std::shared_ptr<Backend> makeCpuBackend();

} // namespace daub
