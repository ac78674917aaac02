#pragma once

#include "engine/io/project/project.h"

#include <algorithm>
#include <map>
#include <utility>

namespace daub {

/// Carries the deletion of labels to the images that are not shown, and takes it back on an undo.
class LabelDeletions {
public:
    /// In the order of their deletion, since the image in hand was shown.
    const std::vector<LabelId>& ids() const { return mIds; }
    /// The ids of the first `earlier` deletions may be in it as other labels.
    bool affect(const io::EncodedLabels& map, std::size_t earlier = 0) const {
        const auto since = std::span(mIds).subspan(std::min(earlier, mIds.size()));
        return std::ranges::find_first_of(map.labels(), since) != map.labels().end();
    }
    bool haveChanged(std::size_t image) const { return mBefore.contains(image); }

    void apply(const std::vector<LabelId>& ids, std::span<io::ProjectImage> images,
               std::optional<std::size_t> shown, LabelId background);

private:
    io::EncodedLabels importWithoutThem(const io::EncodedLabels& imported, LabelId background) const;

    std::vector<LabelId> mIds;
    std::map<std::size_t, io::ProjectImage> mBefore;
    std::map<std::size_t, io::EncodedLabels> mImportsBefore;
};

} // namespace daub
