#include "engine/io/export/writer.h"

#include "engine/io/export/quoting.h"
#include "engine/label_set.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <tuple>

namespace daub::io::exports {
namespace {

std::vector<LabelId> idsInItem(const ExportItem& item) {
    LabelSet present;
    for (const LabelId id : item.labels.values()) {
        if (!present[id]) {
            present.set(id);
        }
    }
    for (const LabelId id : item.soft.ids) {
        present[id] = true;
    }
    return idsIn(present);
}

} // namespace

Subject::Subject(const ExportItem& exported, const ExportOptions& chosen, std::filesystem::path destination)
    : item(exported), options(chosen), file(std::move(destination)), picture(item.source),
      ids(idsInItem(item)), labels(labelsWith(options, ids)) {
    if (!item.image || item.labels.empty()) {
        throw Error("there is no result to export");
    }
    if (item.image->size() != item.labels.size()) {
        throw Error("the labels are " + describe(item.labels.size()) + " but the image is " +
                    describe(item.image->size()));
    }
}

const LabelInfo& Subject::label(LabelId id) const {
    return *std::ranges::lower_bound(labels, id, {}, &LabelInfo::id);
}

std::string Subject::pictureName() const {
    return picture.empty() ? item.stem + ".png" : picture.filename().string();
}

Collection::Collection(const ExportOptions& chosen, std::vector<Part> added)
    : options(chosen), parts(std::move(added)) {
    std::ranges::sort(parts, {}, [](const Part& part) { return std::tie(part.number, part.stem); });
    std::set<LabelId> ids;
    for (const Part& part : parts) {
        ids.insert(part.ids.begin(), part.ids.end());
    }
    labels = labelsWith(options, std::vector(ids.begin(), ids.end()));
}

std::string fingerprintOf(const ExportOptions& options) {
    return jsonList(std::array<int, 4>{options.background, options.minArea, options.polygons,
                                       options.withImages}) +
           joined(labelsWith(options, {}), "",
                  [](const LabelInfo& label) { return std::to_string(label.id) + jsonString(label.name); });
}

Part partOf(Subject& subject, const Writer& writer) {
    return {subject.item.stem, subject.item.number, fingerprintOf(subject.options), subject.ids,
            writer.pieces != nullptr ? writer.pieces(subject) : std::vector<std::string>()};
}

std::vector<LabelInfo> labelsWith(const ExportOptions& options, std::span<const LabelId> ids) {
    // A stock colour depends on those before it, so absent ids take theirs too.
    std::vector<LabelId> upToHighest(ids.empty() ? 0 : std::ranges::max(ids));
    std::iota(upToHighest.begin(), upToHighest.end(), 1);
    std::vector<LabelInfo> labels = withLabels(options.labels, upToHighest);
    std::erase_if(labels, [&](const LabelInfo& label) {
        return std::ranges::count(ids, label.id) +
                   std::ranges::count(options.labels, label.id, &LabelInfo::id) ==
               0;
    });
    return labels;
}

std::vector<LabelId> idsOf(std::span<const LabelInfo> labels) {
    std::vector<LabelId> ids(labels.size());
    std::ranges::transform(labels, ids.begin(), &LabelInfo::id);
    return ids;
}

} // namespace daub::io::exports
