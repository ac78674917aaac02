// OME-Zarr up to version 0.5, and plain Zarr arrays.
#include "engine/io/arrays/formats/zarr_level.h"
#include "engine/io/images/pixel_size.h"

#include <algorithm>

namespace daub::io {
namespace {

/// Those of OME, wherever the version keeps them.
std::optional<JsonField> zarrAttribute(const std::filesystem::path& folder, const std::string& key) {
    const std::optional<JsonField> node = zarrDocument(folder, "zarr.json");
    std::optional<JsonField> attributes = node ? node->find("attributes") : zarrDocument(folder, ".zattrs");
    attributes = attributes && attributes->find("ome") ? attributes->find("ome") : attributes;
    return attributes ? attributes->find(key) : std::nullopt;
}

char zarrAxis(const JsonField& axis) {
    const JsonField name = axis.isText() || axis.isNull() ? axis : axis.at("name");
    const std::size_t known = name.isText() && name.text().size() == 1
                                  ? std::string_view("tzcyxTZCYX").find(name.text()[0])
                                  : std::string_view::npos;
    if (known != std::string_view::npos) {
        return "TZCYX"[known % 5];
    }
    const std::string type =
        !axis.isText() && !axis.isNull() && axis.find("type") ? axis.at("type").text() : "";
    return type == "time" ? 'T' : type == "channel" ? 'C' : 'Q';
}

class ZarrArray : public StoredArray {
public:
    ZarrArray(std::filesystem::path folder, Intent /*intent*/) {
        // bioformats2raw puts each image of a file into a group of its own.
        folder /=
            !zarrAttribute(folder, "multiscales") && zarrAttribute(folder / "0", "multiscales") ? "0" : "";
        if (const std::optional<JsonField> all = zarrAttribute(folder, "multiscales");
            all && !all->elements().empty()) {
            takePyramid(folder, all->elements().front());
        } else {
            takeLoneArray(folder);
        }
        if (mLevels.empty()) {
            throw Error("its multiscales have no datasets");
        }
        for (const ZarrLevel& level : mLevels) {
            mDescription.shapes.push_back(level.shape());
        }
        if (mDescription.axes.size() != mLevels.front().shape().size()) {
            mDescription.axes.assign(mLevels.front().shape().size(), 'Q');
        }
        mDescription.fullScale = arrayScale(mLevels.front().type()).one;
        mDescription.isColour = mLevels.front().type() == sampleTypeOf<std::uint8_t>;
        if (const std::optional<JsonField> omero = zarrAttribute(folder, "omero")) {
            for (const JsonField& channel : omero->elementsAt("channels")) {
                const std::optional<JsonField> label = channel.find("label");
                mDescription.channelNames.push_back(label && label->isText() ? label->text() : "");
            }
        }
    }

    void read(int level, const ArrayWindow& window) override { mLevels[level].read(window); }

private:
    void takeLoneArray(const std::filesystem::path& folder) {
        const std::optional<JsonField> node = zarrDocument(folder, "zarr.json");
        if (node ? !node->find("shape") : !isRegularFile(folder / ".zarray")) {
            throw Error(
                "it is a Zarr group, but no OME-Zarr image; choose the folder of an image or an array in it");
        }
        mLevels.emplace_back(folder);
        const std::optional<JsonField> names =
            node ? node->find("dimension_names") : zarrAttribute(folder, "_ARRAY_DIMENSIONS");
        for (const JsonField& name :
             names && names->isList() ? names->elements() : std::vector<JsonField>()) {
            mDescription.axes += zarrAxis(name);
        }
    }

    void takePyramid(const std::filesystem::path& folder, const JsonField& pyramid) {
        const std::vector<JsonField> datasets = pyramid.elementsAt("datasets");
        for (const JsonField& dataset : datasets) {
            const std::filesystem::path name = dataset.at("path").text();
            if (name.is_absolute() || std::ranges::count(name, "..") > 0) {
                throw dataset.at("path").mustBe("within the image's folder");
            }
            mLevels.emplace_back(folder / name);
        }
        // Versions before 0.3 have all five axes, and name none.
        mDescription.axes = pyramid.find("axes") ? "" : "TCZYX";
        for (const JsonField& axis : pyramid.elementsAt("axes")) {
            mDescription.axes += zarrAxis(axis);
        }
        if (!datasets.empty() && datasets.front().find("coordinateTransformations")) {
            takePlacement(pyramid, datasets.front());
        }
    }

    void takePlacement(const JsonField& pyramid, const JsonField& dataset) {
        const std::vector<JsonField> axes = pyramid.elementsAt("axes");
        std::array<double, 3> sides{};
        std::array<double, 3> origin{};
        std::array<std::string, 3> units;
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t place = mDescription.axes.find("XYZ"[axis]);
            if (place >= axes.size() || axes[place].isText()) {
                continue;
            }
            sides[axis] = 1;
            units[axis] = axes[place].find("unit") ? axes[place].at("unit").text() : "";
            for (const JsonField& holder : {dataset, pyramid}) {
                for (const JsonField& step : holder.elementsAt("coordinateTransformations")) {
                    const auto valueOf = [&](const std::string& key, double absent) {
                        const std::vector<double> values =
                            step.find(key) ? step.at(key).numbers() : std::vector<double>();
                        return place < values.size() ? values[place] : absent;
                    };
                    sides[axis] *= valueOf("scale", 1);
                    origin[axis] = origin[axis] * valueOf("scale", 1) + valueOf("translation", 0);
                }
            }
        }
        mDescription.spacing = spacingFrom(sides, units);
        if (mDescription.spacing && origin != std::array<double, 3>{}) {
            WorldMatrix& world = mDescription.world.emplace();
            for (int axis = 0; axis < 3; ++axis) {
                const bool isKnown = mDescription.spacing->sides[axis] > 0;
                world[axis][axis] = mDescription.spacing->sides[isKnown ? axis : 0];
                world[axis][3] = isKnown ? origin[axis] * world[axis][axis] / sides[axis] : 0;
            }
        }
    }

    std::vector<ZarrLevel> mLevels;
};

bool isZarr(const std::filesystem::path& path, ByteView start) {
    return start.empty() && std::ranges::any_of(std::array{"zarr.json", ".zarray", ".zgroup"},
                                                [&](const char* name) { return isRegularFile(path / name); });
}

} // namespace

ArrayFormat zarrFormat() {
    return {{}, isZarr, openAs<ZarrArray>};
}

} // namespace daub::io
