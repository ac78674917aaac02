#include "engine/io/annotations/volumes/label_pyramid.h"
#include "engine/io/files/descriptor.h"
#include "engine/io/files/json_field.h"
#include "engine/io/files/outputs.h"
#include "engine/io/files/temporary_file.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <fstream>

namespace daub::io::exports {
namespace {

using Json = nlohmann::ordered_json;

/// The format's mark on the folders that it may replace.
constexpr const char* zarrCreatorKey = "daub";

/// A folder that is filled beside its destination, which it replaces on `commit`.
class PendingFolder {
public:
    explicit PendingFolder(const std::filesystem::path& destination)
        : mDestination(weakly_canonical(absolute(destination))),
          mTemporary(temporaryFileIn(mDestination.parent_path())) {
        if (std::error_code problem; !create_directory(mTemporary, problem)) {
            throw cannotWrite(destination, problem.value());
        }
    }
    ~PendingFolder() {
        std::error_code ignored;
        remove_all(mTemporary, ignored);
    }
    PendingFolder(const PendingFolder&) = delete;
    PendingFolder& operator=(const PendingFolder&) = delete;

    void add(const std::filesystem::path& name, ByteView contents) const {
        createFolder((mTemporary / name).parent_path());
        std::ofstream file(mTemporary / name, std::ios::binary);
        if (!file.write(asText(contents).data(), std::ssize(contents)).flush()) {
            throw cannotWrite(mDestination, errno);
        }
    }

    void commit() {
        // Not every file system can exchange two names, so the old folder steps aside first.
        const std::filesystem::path aside = temporaryFileIn(mDestination.parent_path());
        const bool replaces = isFolder(mDestination);
        if (syncfs(Descriptor(mTemporary, O_RDONLY).get()) != 0 ||
            (replaces && std::rename(mDestination.c_str(), aside.c_str()) != 0) ||
            std::rename(mTemporary.c_str(), mDestination.c_str()) != 0) {
            const int cause = errno;
            std::rename(aside.c_str(), mDestination.c_str());
            throw cannotWrite(mDestination, cause);
        }
        mTemporary = aside;
        syncFolder(mDestination.parent_path());
    }

private:
    std::filesystem::path mDestination;
    std::filesystem::path mTemporary;
};

void requireReplaceableZarr(const std::filesystem::path& folder) {
    const auto isOurs = [&] {
        return isRegularFile(folder / ".zattrs") &&
               parseFile(folder / ".zattrs", JsonField::parse).find(zarrCreatorKey);
    };
    if (std::error_code missing;
        exists(folder, missing) && !(isFolder(folder) && (is_empty(folder) || isOurs()))) {
        throw Error("cannot write " + folder.string() + ": something that Daub has not written is there");
    }
    const PendingFolder trial(folder);
}

/// Of t, z, y and x, leaving out the first two where there is only one.
template <typename Value>
Json alongAxes(const ImageLayout& layout, const std::array<Value, 4>& values) {
    Json list = Json::array();
    for (int axis = 0; axis < 4; ++axis) {
        if (axis > 1 || (axis == 0 ? layout.frames : layout.extent.z) > 1) {
            list.push_back(values[axis]);
        }
    }
    return list;
}

Json zarrAttributes(const LabelPyramid& pyramid, std::span<const LabelInfo> labels) {
    const ImageLayout& layout = pyramid.layout();
    const Spacing spacing = layout.spacing.value_or(Spacing());
    const auto spaceAxis = [&](const char* name) {
        Json axis{{"name", name}, {"type", "space"}};
        if (!wordForUnit(spacing.unit).empty()) {
            axis["unit"] = wordForUnit(spacing.unit);
        }
        return axis;
    };
    // The format can shift an image, but not turn it.
    const WorldMatrix world = layout.world.value_or(WorldMatrix());
    const bool isShifted =
        world[0][0] == spacing.sides[0] && world[1][1] == spacing.sides[1] && world[2][2] > 0;
    Json datasets = Json::array();
    for (int level = 0; level < pyramid.levels(); ++level) {
        const double cell = 1 << level;
        const auto [x, y, z] = spacing.sides;
        const auto shift = [&](int axis) {
            return (isShifted ? world[axis][3] : 0) + (axis < 2 ? (cell - 1) / 2 * spacing.sides[axis] : 0);
        };
        datasets.push_back(
            {{"path", std::to_string(level)},
             {"coordinateTransformations",
              {{{"type", "scale"}, {"scale", alongAxes<double>(layout, {1, z, cell * y, cell * x})}},
               {{"type", "translation"},
                {"translation", alongAxes<double>(layout, {0, shift(2), shift(1), shift(0)})}}}}});
    }
    Json colours = Json::array();
    Json names = Json::array();
    for (const auto& [id, name, colour] : labels) {
        colours.push_back(
            {{"label-value", id}, {"rgba", {colour.red, colour.green, colour.blue, colour.alpha}}});
        names.push_back({{"label-value", id}, {"name", name}});
    }
    const Json axes = alongAxes<Json>(
        layout, {Json{{"name", "t"}, {"type", "time"}}, spaceAxis("z"), spaceAxis("y"), spaceAxis("x")});
    return {{"multiscales",
             Json::array({{{"version", "0.4"}, {"name", "labels"}, {"axes", axes}, {"datasets", datasets}}})},
            {"image-label", {{"version", "0.4"}, {"colors", colours}, {"properties", names}}},
            {zarrCreatorKey, "labels"}};
}

void streamOmeZarr(const Subject& subject) {
    const LabelPyramid pyramid(subject.item);
    const ImageLayout& layout = pyramid.layout();
    requireReplaceableZarr(subject.file);
    PendingFolder folder(subject.file);
    folder.add(".zgroup", jsonBytes({{"zarr_format", 2}}));
    folder.add(".zattrs", jsonBytes(zarrAttributes(pyramid, subject.labels), 2));
    for (int level = 0; level < pyramid.levels(); ++level) {
        const std::string name = std::to_string(level) + '/';
        const auto [width, height] = pyramid.sizeAt(level);
        folder.add(
            name + ".zarray",
            jsonBytes(
                {{"zarr_format", 2},
                 {"shape", alongAxes<int>(layout, {layout.frames, layout.extent.z, height, width})},
                 {"chunks", alongAxes<int>(layout, {1, 1, pyramid.tileSide(), pyramid.tileSide()})},
                 {"dtype", "|u1"},
                 {"compressor",
                  {{"id", "blosc"}, {"cname", "zstd"}, {"clevel", 1}, {"shuffle", 0}, {"blocksize", 0}}},
                 {"fill_value", 0},
                 {"order", "C"},
                 {"filters", nullptr},
                 {"dimension_separator", "/"}},
                2));
        for (int slice = 0; slice < layout.slices(); ++slice) {
            pyramid.forEachTile(level, slice, Compression::Blosc, [&](int column, int row, ByteView bytes) {
                const Json key =
                    alongAxes<int>(layout, {slice / layout.extent.z, slice % layout.extent.z, row, column});
                folder.add(name + joined(key, "/", [](const Json& index) { return index.dump(); }), bytes);
            });
        }
    }
    folder.commit();
}

} // namespace

Writer omeZarrWriter() {
    return {
        .format = holding(
            Capacity::Slides,
            {"ome-zarr", "OME-Zarr",
             "A folder of 8-bit label ids with their spacing, names and colours, as a pyramid of any size.",
             ".ome.zarr"}),
        .otherExtensions = {".zarr"},
        .imageFiles = {{nullptr}},
        .stream = streamOmeZarr,
        .checkTarget = requireReplaceableZarr};
}

} // namespace daub::io::exports
