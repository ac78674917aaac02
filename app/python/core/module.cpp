#include "app/python/core/bindings.h"
#include "engine/base/error.h"
#include "engine/workspace/installed_encoders.h"

namespace daub::python {
namespace {

void translateError(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        std::string message = error.what();
        constexpr std::string_view command = "run \"daub models fetch\"";
        if (const std::size_t place = message.find(command); place != std::string::npos) {
            message.replace(place, command.size(), "call daub.fetch_encoders()");
        }
        // A file's name need not be UTF-8.
        const nb::object text = nb::steal(PyUnicode_DecodeFSDefault(message.c_str()));
        PyErr_SetObject(error.fromBackend() ? PyExc_RuntimeError : PyExc_ValueError, text.ptr());
    }
}

void bindEverything(nb::module_& module) {
    // Arrays that are still alive when the interpreter ends are no fault.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translateError);
    addFormats();
    module.attr("VERSION") = DAUB_VERSION;
    module.def(
        "fetch_encoders",
        [](const std::optional<std::filesystem::path>& source) {
            released([&](const Monitor& monitor) { fetchEncoders(source.value_or(""), monitor); });
        },
        "source"_a.none());
    module.def("encoder_problem",
               [] { return released([](const Monitor&) { return installedEncoders().problem; }); });
    bindArrays(module);
    bindSettings(module);
    bindSession(module);
    bindBlocks(module);
    bindFilters(module);
}

} // namespace
} // namespace daub::python

NB_MODULE(_core, module) { // NOLINT
    daub::python::bindEverything(module);
}
