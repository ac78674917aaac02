#include "engine/io/annotations/writer.h"
#include "engine/io/files/text.h"

#include <cstring>
#include <unordered_map>

namespace daub::io::exports {
namespace {

using MeshPoint = std::array<float, 3>;

/// Closed surfaces by Gibson's surface nets: a vertex among each eight voxels that a boundary passes between,
/// and two triangles across each pair of neighbours that it parts.
class SurfaceNet {
public:
    struct Vertex {
        MeshPoint place;
        LabelId label;
    };

    SurfaceNet(const LabelMap& labels, const ImageLayout& layout, LabelId background)
        : mLabels(labels), mExtent(layout.extent) {
        const auto [x, y, z] = layout.spacing.value_or(Spacing()).sides;
        const WorldMatrix& m = mWorld =
            layout.world.value_or(WorldMatrix{{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}});
        const bool mirrors = m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
                                 m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
                                 m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
                             0;
        forEachVoxel({{-1, -1, -1}, mExtent}, [&](Voxel at) {
            for (int axis = 0; axis < 3; ++axis) {
                Voxel next = at;
                ++next[axis];
                for (const bool facesOnward : {true, false}) {
                    const LabelId inside = labelAt(facesOnward ? at : next);
                    if (inside != labelAt(facesOnward ? next : at) && inside != unpainted &&
                        inside != background) {
                        addFace(at, axis, inside, facesOnward == mirrors);
                    }
                }
            }
        });
    }

    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles; ///< Anticlockwise from outside.

private:
    LabelId labelAt(Voxel at) const {
        return Cuboid{{}, mExtent}.contains(Cuboid::of(at)) ? mLabels(at.x, at.y, at.z) : unpainted;
    }

    void addFace(Voxel before, int axis, LabelId label, bool isReversed) {
        std::array<std::uint32_t, 4> corners{};
        for (int corner = 0; corner < 4; ++corner) {
            Voxel cell = before;
            cell[(axis + 1) % 3] -= corner == 0 || corner == 3 ? 1 : 0;
            cell[(axis + 2) % 3] -= corner < 2 ? 1 : 0;
            corners[isReversed ? 3 - corner : corner] = vertexIn(cell, label);
        }
        triangles.push_back({corners[0], corners[1], corners[2]});
        triangles.push_back({corners[0], corners[2], corners[3]});
    }

    /// At the mean of where the boundary crosses the edges between the eight voxels from `cell` on.
    std::uint32_t vertexIn(Voxel cell, LabelId label) {
        const std::uint64_t key =
            ((std::uint64_t{1} * (cell.z + 1) * (mExtent.y + 1) + cell.y + 1) * (mExtent.x + 1) + cell.x + 1)
                << 8 |
            label;
        const auto [known, isNew] = mNumbers.try_emplace(key, vertices.size());
        if (!isNew) {
            return known->second;
        }
        std::array<double, 3> sum{};
        int crossings = 0;
        forEachVoxel({cell, cell + Voxel{2, 2, 2}}, [&](Voxel from) {
            for (int axis = 0; axis < 3; ++axis) {
                Voxel to = from;
                if (to[axis]++ == cell[axis] && (labelAt(from) == label) != (labelAt(to) == label)) {
                    ++crossings;
                    sum = {sum[0] + (from.x + to.x) / 2.0, sum[1] + (from.y + to.y) / 2.0,
                           sum[2] + (from.z + to.z) / 2.0};
                }
            }
        });
        MeshPoint place{};
        std::ranges::transform(mWorld, place.begin(), [&](const std::array<double, 4>& row) {
            return static_cast<float>((row[0] * sum[0] + row[1] * sum[1] + row[2] * sum[2]) / crossings +
                                      row[3]);
        });
        vertices.push_back({place, label});
        return known->second;
    }

    const LabelMap& mLabels;
    Extent mExtent;
    WorldMatrix mWorld{};
    std::unordered_map<std::uint64_t, std::uint32_t> mNumbers;
};

static_assert(std::endian::native == std::endian::little);

template <typename... Values>
void appendRaw(Bytes& file, const Values&... values) {
    ((file.resize(file.size() + sizeof(values)),
      std::memcpy(&*(file.end() - sizeof(values)), &values, sizeof(values))),
     ...);
}

Bytes encodeMesh(Subject& subject) {
    if (subject.item.layout().frames > 1) {
        throw Error("a mesh holds one frame, and this is a time series");
    }
    const SurfaceNet net(subject.map(), subject.item.layout(), subject.options.background);
    if (extensionOf(subject.file) == ".stl") {
        // Readers work out the normals that are left zero.
        Bytes file(80, ' ');
        appendRaw(file, static_cast<std::uint32_t>(net.triangles.size()));
        for (const auto& [a, b, c] : net.triangles) {
            appendRaw(file, MeshPoint{}, net.vertices[a].place, net.vertices[b].place, net.vertices[c].place,
                      std::uint16_t{0});
        }
        return file;
    }
    Bytes file = bytesOf(
        "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(net.vertices.size()) +
        "\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\n"
        "property uchar blue\nproperty uchar label\nelement face " +
        std::to_string(net.triangles.size()) + "\nproperty list uchar uint vertex_indices\nend_header\n");
    for (const auto& [place, label] : net.vertices) {
        const Rgba colour = subject.label(label).colour;
        appendRaw(file, place, colour.red, colour.green, colour.blue, label);
    }
    for (const auto& triangle : net.triangles) {
        appendRaw(file, std::uint8_t{3}, triangle);
    }
    return file;
}

} // namespace

Writer meshWriter() {
    return {
        .format = holding(
            Capacity::Volumes,
            {"mesh", "Surface mesh",
             "A closed surface round each label but the background: in colour as .ply, or as .stl.", ".ply"}),
        .otherExtensions = {".stl"},
        .imageFiles = {{encodeMesh}}};
}

} // namespace daub::io::exports
