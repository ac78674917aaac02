#include "app/python/core/arrays.h"
#include "app/python/core/bindings.h"
#include "app/python/core/project_bindings.h"
#include "app/python/core/settings.h"
#include "engine/base/wording.h"
#include "engine/io/project/export_request.h"

namespace daub::python {
namespace {

using ObjectValues = std::tuple<std::vector<LabelId>, int, int, bool>;

void bindSessionInputs(nb::class_<Session>& type) {
    type.def(
            "configure",
            [](Session& session, const std::optional<std::string>& preset, const SettingValues& values,
               const ObjectValues& objects) {
                released([&](const Monitor&) {
                    Parameters changed = withSettings(session.parameters(), preset, values);
                    const auto& [split, minArea, maxArea, withoutEdge] = objects;
                    changed.objects = {{}, {minArea, maxArea, withoutEdge}};
                    for (const LabelId id : split) {
                        changed.objects.split.set(id);
                    }
                    validate(changed);
                    session.adjustParameters(changed);
                });
            },
            "preset"_a.none(), "values"_a, "objects"_a)
        .def("settings", [](const Session& session) { return settingsOf(session.parameters()); })
        .def("object_settings",
             [](const Session& session) {
                 const auto& [split, filter] = session.parameters().objects;
                 return ObjectValues(idsIn(split), filter.minArea, filter.maxArea, filter.withoutEdge);
             })
        .def_prop_rw(
            "background",
            [](const Session& session) { return session.chosenBackground.value_or(session.background()); },
            [](Session& session, LabelId id) { session.chosenBackground = id; })
        .def("show_array",
             [](Session& session, const Pixels& pixels, bool asVolume) {
                 released([&](const Monitor&) {
                     const io::LoadedImage loaded = pixels.load(session.backends(), asVolume);
                     session.showOther(loaded.image, LabelStore(loaded.size(), loaded.slices()),
                                       loaded.volume);
                 });
             })
        .def("shape",
             [](const Session& session) {
                 const ImageLayout layout = session.layout();
                 return std::tuple(layout.frames, layout.extent.z, layout.extent.y, layout.extent.x,
                                   layout.channels);
             })
        .def("spacing",
             [](const Session& session) {
                 const std::optional<Spacing> spacing = session.layout().spacing;
                 return spacing ? std::optional(std::pair(spacing->sides, spacing->unit)) : std::nullopt;
             })
        .def("strokes",
             [](const Session& session) {
                 return numpyOf(released([&](const Monitor&) { return session.allScribbles().toMap(); }));
             })
        .def("set_strokes",
             [](Session& session, const HostArray<LabelId, 3>& strokes) {
                 const ConstLabelPlane planes = planesOf<LabelId>(strokes);
                 released([&](const Monitor&) {
                     // Writing over the old strokes keeps the chunks that are the same, by which the engine
                     // sees the edit.
                     LabelStore edited = session.allScribbles();
                     if (planes.size != edited.size() || planes.count != edited.depth()) {
                         throw Error("the strokes do not have the shape of the image");
                     }
                     for (int z = 0; z < planes.count; ++z) {
                         edited.write({0, 0, planes.size.width, planes.size.height}, planes.slice(z), z);
                     }
                     session.takeStrokes(std::move(edited));
                 });
             })
        .def("paint", [](Session& session, const std::vector<std::pair<double, double>>& path, int slice,
                         double diameter, LabelId label) {
            released([&](const Monitor&) {
                // An index stands for a pixel's centre.
                const auto place = [&](std::size_t index) {
                    return Position{path[index].first + 0.5, path[index].second + 0.5};
                };
                LabelStore edited = session.allScribbles();
                for (std::size_t index = 0; index < path.size(); ++index) {
                    edited.paint(place(index > 0 ? index - 1 : 0), place(index), diameter, label, slice);
                }
                session.takeStrokes(std::move(edited));
            });
        });
}

void bindSessionResults(nb::class_<Session>& type) {
    type.def("step",
             [](Session& session) {
                 return released([&](const Monitor& monitor) { return session.step(monitor); });
             })
        .def("preview",
             [](Session& session) {
                 return numpyOf(released([&](const Monitor&) { return session.preview(); }));
             })
        .def("labels",
             [](Session& session) {
                 return numpyOf(
                     released([&](const Monitor& monitor) { return session.settled(monitor).labels; }));
             })
        .def(
            "copy_labels_on_gpu",
            [](Session& session,
               const nb::ndarray<LabelId, nb::ndim<2>, nb::c_contig, nb::device::cuda>& target) {
                const Size size{static_cast<int>(target.shape(1)), static_cast<int>(target.shape(0))};
                return size == session.image()->size() && released([&](const Monitor& monitor) {
                           return session.copyLabelsOnGpu({target.data(), size, 1, size.width, 0}, monitor);
                       });
            },
            "target"_a.noconvert())
        .def("probabilities",
             [](Session& session) {
                 SoftLabels soft = released([&](const Monitor& monitor) {
                     return session.exportItem({.soft = SoftKind::Membership}, monitor).soft;
                 });
                 return std::pair(soft.ids, numpyOf(std::move(soft.shares)));
             })
        .def("objects",
             [](Session& session) {
                 return numpyOf(released([&](const Monitor& monitor) {
                     return io::objectIdsOf(session.exportItem({.objects = true}, monitor),
                                            session.exportOptions());
                 }));
             })
        .def("table",
             [](Session& session) {
                 return pythonBytes(released([&](const Monitor& monitor) {
                     return io::encodeTable(session.exportItem({.objects = true}, monitor),
                                            session.exportOptions());
                 }));
             })
        .def(
            "export",
            [](Session& session, const std::filesystem::path& file, const std::optional<std::string>& key) {
                return released([&](const Monitor& monitor) {
                    const io::ExportFormat& asked = key ? io::exportFormat(*key) : io::exportFormatFor(file);
                    const io::ExportFormat& format = session.volume() ? io::formatForVolumes(asked) : asked;
                    io::InputFiles inputs;
                    io::addImagesTo(inputs, session.outline());
                    io::requireExportable(file, format, inputs);
                    return io::exportFile(file, format,
                                          session.exportItem({format.needs, format.hasInstances}, monitor),
                                          session.exportOptions(), inputs);
                });
            },
            "file"_a, "key"_a.none())
        .def("is_on_gpu",
             [](Session& session) {
                 const auto device =
                     session.volume() ? session.volumeSegmenter().device() : session.segmenter().device();
                 return device->kind() == BackendKind::Cuda;
             })
        .def("notice", [](Session& session) {
            return joinNotes({session.backends().note, session.volume() ? session.volumeSegmenter().notice()
                                                                        : session.segmenter().notice()});
        });
}

} // namespace

void bindSession(nb::module_& module) {
    nb::class_<Session> type(module, "Session");
    type.def("__init__", [](Session* self, const std::string& backend) {
        released([&](const Monitor&) { new (self) Session(chooseBackends(wishNamed(backend))); });
    });
    bindSessionInputs(type);
    bindSessionResults(type);
    bindProject(type);
}

} // namespace daub::python
