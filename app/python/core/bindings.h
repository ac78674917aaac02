// The parts of the module daub._core. The package's Python checks arguments and documents them.
#pragma once

#include "app/python/core/calls.h"

// Every unit must see the same conversions.
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace daub::python {

using namespace nb::literals;

void bindArrays(nb::module_& module);
void bindSettings(nb::module_& module);
void bindSession(nb::module_& module);
void bindBlocks(nb::module_& module);
void bindFilters(nb::module_& module);

/// Those beyond the engine's own.
void addFormats();

} // namespace daub::python
