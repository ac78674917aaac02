// A model's work on the blocks of a Dask array.
#include "app/python/core/arrays.h"
#include "app/python/core/bindings.h"
#include "app/python/core/session.h"
#include "engine/volumes/block_plan.h"

namespace daub::python {
namespace {

/// The frame, and z, y and x.
using Corner = std::array<int, 4>;
using Triple = std::array<int, 3>;
/// Whether it is sRGB, the channels' ranges, the full scale and the features.
template <typename Features>
using SurveyOf = std::tuple<bool, std::vector<std::pair<float, float>>, double, Features>;

Voxel voxelAt(const Triple& place) {
    return {place[2], place[1], place[0]};
}

Triple tripleOf(Voxel voxel) {
    return {voxel.z, voxel.y, voxel.x};
}

VolumePart partAt(const Corner& corner, const Pixels& pixels) {
    const auto samples = pixels.source();
    const Voxel begin{corner[3], corner[2], corner[1]};
    return {{0, corner[0], {begin, begin + samples->layout().extent}}, samples};
}

struct Blocks {
    BlockPlan plan;
    BackendChoice backends;
};

} // namespace

void bindBlocks(nb::module_& module) {
    nb::class_<Blocks>(module, "Blocks")
        .def("__init__",
             [](Blocks* self, Session& session, const Pixels& outline) {
                 released([&](const Monitor& monitor) {
                     ImageLayout layout = outline.source()->layout();
                     layout.spacing = outline.spacing;
                     const auto lesson = session.lessonFor(volumeOfParts(layout), monitor);
                     if (!lesson) {
                         throw Error("a volume needs a model that was learnt from volumes");
                     }
                     new (self) Blocks{{layout, session.parameters(), lesson}, session.backends().siblings()};
                 });
             })
        .def("overlap", [](const Blocks& blocks) { return tripleOf(blocks.plan.overlap()); })
        .def("surveyed",
             [](const Blocks& blocks) {
                 std::vector<std::tuple<int, Triple, Triple>> boxes;
                 for (const auto& [level, frame, cuboid] : blocks.plan.surveyed()) {
                     boxes.emplace_back(frame, tripleOf(cuboid.begin), tripleOf(cuboid.end));
                 }
                 return boxes;
             })
        .def("survey",
             [](const Blocks& blocks, const std::vector<std::pair<Corner, Pixels>>& given) {
                 VolumeSurvey survey = released([&](const Monitor& monitor) {
                     std::vector<VolumePart> parts;
                     std::ranges::transform(given, std::back_inserter(parts),
                                            [](const auto& part) { return partAt(part.first, part.second); });
                     return blocks.plan.survey(blocks.backends, parts, monitor);
                 });
                 std::vector<std::pair<float, float>> ranges;
                 for (const auto& [low, high] : survey.form.ranges) {
                     ranges.emplace_back(low, high);
                 }
                 return SurveyOf<NumpyArray<float>>(survey.form.model == ColourModel::Srgb, ranges,
                                                    survey.form.fullScale,
                                                    numpyOf(std::move(survey.features)));
             })
        .def("labels",
             [](const Blocks& blocks, const SurveyOf<HostArray<float, 3>>& given, const Corner& corner,
                const Pixels& pixels, const Triple& begin, const Triple& end) {
                 const auto& [isSrgb, ranges, fullScale, features] = given;
                 VolumeSurvey survey{{isSrgb ? ColourModel::Srgb : ColourModel::Channels, {}, fullScale},
                                     rasterOf<float>(features)};
                 for (const auto& [low, high] : ranges) {
                     survey.form.ranges.push_back({low, high});
                 }
                 return numpyOf(released([&](const Monitor& monitor) {
                     return blocks.plan.labels(blocks.backends, survey, partAt(corner, pixels),
                                               {voxelAt(begin), voxelAt(end)}, monitor);
                 }));
             });
}

} // namespace daub::python
