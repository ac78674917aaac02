#pragma once

#include "app/python/core/bindings.h"
#include "app/python/core/session.h"

namespace daub::python {

/// What a Session does with a project, and learns from it.
void bindProject(nb::class_<Session>& type);

} // namespace daub::python
