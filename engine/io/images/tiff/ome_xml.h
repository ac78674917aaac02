// What OME-TIFF keeps in its first page's description.
#pragma once

#include "engine/data/image_source.h"

#include <string_view>

namespace daub::io {

struct OmeImage {
    /// Says that so many planes, from one on, are so many directories from one on.
    struct PlaneRun {
        std::array<int, 3> first; ///< Along `order`.
        int directory;
        std::optional<int> count; ///< All that are left if it is empty.
        std::string file;         ///< The name of one beside this; empty for this one.
    };

    Size size;
    std::string order;          ///< T, Z and C, the slowest first.
    std::array<int, 3> lengths; ///< Along those, in planes: a colour plane is one channel.
    std::optional<Spacing> spacing;
    std::vector<std::string> channelNames;
    std::vector<PlaneRun> runs;
};

/// None unless the description is OME's XML.
std::vector<OmeImage> omeImagesIn(std::string_view description);
/// For 8-bit labels whose slices are the file's directories in turn.
std::string omeDescriptionOf(const ImageLayout& layout);

} // namespace daub::io
