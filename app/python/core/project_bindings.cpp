#include "app/python/core/project_bindings.h"

#include "app/python/core/arrays.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/project/project_file.h"
#include "engine/workspace/batch/model_project.h"

namespace daub::python {
namespace {

using Colour = std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>;
using GivenSpacing = std::optional<std::pair<std::array<double, 3>, std::string>>;

io::Project projectOf(const Session& session) {
    io::Project project = session.snapshot();
    project.background = session.chosenBackground.value_or(project.background);
    return project;
}

/// With only the painted images, and the files of the pictures among them.
io::Project portable(io::Project project) {
    std::erase_if(project.images, [](const io::ProjectImage& entry) { return entry.strokes.empty(); });
    std::map<std::filesystem::path, io::ProjectImage> files;
    for (io::ProjectImage& entry : project.images) {
        if (!entry.embedded && !io::isReadWhole(entry)) {
            auto [known, isNew] = files.try_emplace(entry.path);
            if (isNew) {
                known->second.path = std::to_string(files.size()) + '-' + entry.path.filename().string();
                known->second.embedded = withContext("cannot read " + entry.path.string(), [&] {
                    return std::make_shared<const io::Bytes>(io::readBytes(entry.path));
                });
            }
            entry.path = known->second.path;
            entry.embedded = known->second.embedded;
        }
    }
    return project;
}

/// The project stays as it was unless the image can be read.
void addImage(Session& session, io::ProjectImage entry, const GivenSpacing& given) {
    entry.spacing = given ? std::optional(Spacing{given->first, given->second}) : std::nullopt;
    const io::LoadedImage loaded = io::loadImage(entry);
    entry.hash = loaded.hash;
    entry.pixelSize = loaded.volume ? std::nullopt : pixelSizeOf({.extent = {}, .spacing = entry.spacing});
    if (session.addImages({entry}) == 0) {
        throw Error("the project already has " + entry.path.string());
    }
    session.show(session.count() - 1, loaded);
}

void bindProjectImages(nb::class_<Session>& type) {
    type.def("paths",
             [](const Session& session) {
                 std::vector<std::filesystem::path> paths;
                 std::ranges::transform(session.outline().images, std::back_inserter(paths),
                                        &io::ProjectImage::path);
                 return paths;
             })
        .def("current", [](const Session& session) { return session.current(); })
        .def("painted",
             [](const Session& session, std::size_t index) { return session.labelsPaintedOn(index); })
        .def("is_painted_volume",
             [](const Session& session, std::size_t index) {
                 return session.snapshot().images.at(index).isPaintedVolume();
             })
        .def("show",
             [](Session& session, std::size_t index) {
                 released([&](const Monitor&) {
                     if (session.shown() != index) {
                         session.show(index, io::loadImage(session.entry(index)));
                     }
                 });
             })
        .def(
            "add_file",
            [](Session& session, const std::filesystem::path& file, const std::string& axes,
               const GivenSpacing& spacing) {
                released([&](const Monitor&) {
                    addImage(session,
                             {.path = absolute(file).lexically_normal(),
                              .axes = axes.empty() ? io::axesToReadWhole(file, io::Joining::Slices) : axes},
                             spacing);
                });
            },
            "file"_a, "axes"_a, "spacing"_a.none())
        .def(
            "add_npy",
            [](Session& session, const std::filesystem::path& name, const nb::bytes& npy,
               const std::string& axes, const GivenSpacing& spacing) {
                const auto embedded = std::make_shared<const io::Bytes>(engineBytes(npy));
                released([&](const Monitor&) {
                    addImage(session, {.path = name, .embedded = embedded, .axes = axes}, spacing);
                });
            },
            "name"_a, "npy"_a, "axes"_a, "spacing"_a.none())
        .def("drop_last",
             [](Session& session) {
                 io::Project project = session.snapshot();
                 project.images.pop_back();
                 session.replace(project);
             })
        .def("samples",
             [](const Session& session, int frame) {
                 return numpyOf(released([&](const Monitor&) {
                     const auto& volume = session.volume();
                     return volume ? volume->read(volume->whole(0, frame)) : session.image()->samples();
                 }));
             })
        .def("full_scale", [](const Session& session) { return session.layout().fullScale; })
        .def("is_colour", [](const Session& session) { return session.layout().isColour; });
}

} // namespace

void bindProject(nb::class_<Session>& type) {
    bindProjectImages(type);
    type.def("open",
             [](Session& session, const std::filesystem::path& file) {
                 released([&](const Monitor&) {
                     io::Project project = io::readProject(file);
                     findMovedImages(project, file, {});
                     session.replace(project);
                 });
             })
        .def("save",
             [](const Session& session, const std::filesystem::path& file) {
                 released([&](const Monitor&) { io::writeProject(file, projectOf(session)); });
             })
        .def("encode_portably",
             [](const Session& session) {
                 return pythonBytes(released(
                     [&](const Monitor&) { return io::encodeProject(portable(projectOf(session)), "/"); }));
             })
        .def("decode",
             [](Session& session, const nb::bytes& bytes) {
                 const io::Bytes file = engineBytes(bytes);
                 released([&](const Monitor&) { session.replace(io::decodeProject(file, "/")); });
             })
        .def("copy_project",
             [](Session& session, const Session& other) {
                 session.replace(other.snapshot());
                 session.chosenBackground = other.chosenBackground;
             })
        .def("remember_lessons_of",
             [](Session& session, const Session& other) { session.rememberLessonsOf(other); })
        .def("learn",
             [](Session& session) {
                 return released([&](const Monitor& monitor) {
                     return session.model(monitor) || session.lesson(monitor);
                 });
             })
        .def("label_list",
             [](const Session& session) {
                 std::vector<std::tuple<LabelId, std::string, Colour>> all;
                 for (const auto& [id, name, colour] : session.labels()) {
                     all.emplace_back(id, name, Colour(colour.red, colour.green, colour.blue));
                 }
                 return all;
             })
        .def("change_label", [](Session& session, LabelId id, const std::string& name, const Colour& colour) {
            const auto [red, green, blue] = colour;
            return session.changeLabel({id, name, {red, green, blue, 255}}, "Change Label");
        });
}

} // namespace daub::python
