#include "engine/io/annotations/writer.h"

#include "engine/data/label_set.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace daub::io::exports {
namespace {

std::vector<LabelId> idsInItem(const ExportItem& item, const LabelMap& labels) {
    LabelSet present;
    for (const LabelId id : labels.values()) {
        if (!present[id]) {
            present.set(id);
        }
    }
    if (item.objects) {
        // One may lie wholly under another.
        std::ranges::for_each(*item.objects, [&](const Object& object) { present.set(object.label); });
    }
    for (const LabelId id : item.soft.ids) {
        present[id] = true;
    }
    return idsIn(present);
}

} // namespace

Subject::Subject(const ExportItem& exported, const ExportOptions& chosen, std::filesystem::path destination,
                 const ExportFormat& format)
    : item(exported), options(chosen), file(std::move(destination)), picture(item.source) {
    if (item.volume && formatForVolumes(format).key != format.key) {
        throw Error("the objects of a volume are measured by the format " +
                    std::string(formatForVolumes(format).key));
    }
    if (!item.image || (item.labels.empty() && !item.tiles)) {
        throw Error("there is no result to export");
    }
    if (!item.volume && item.image->size() != item.labels.size()) {
        throw Error("the labels are " + describe(item.labels.size()) + " but the image is " +
                    describe(item.image->size()));
    }
    if (const Raster<std::uint8_t>& alpha = item.image->details().alpha;
        format.hasInstances && !alpha.empty()) {
        visible = whereOpaque(item.labels, alpha);
    }
    ids = idsInItem(item, map());
    labels = labelsWith(options, ids);
}

Objects Subject::unfilteredObjects() const {
    return item.objects ? *item.objects : regionsOf(map(), labelsBut(options.background));
}

Objects Subject::objects() const {
    Objects all = unfilteredObjects();
    std::erase_if(all,
                  [&](const Object& object) { return !options.filter.accepts(object, item.labels.size()); });
    return all;
}

const LabelInfo& Subject::label(LabelId id) const {
    return *std::ranges::lower_bound(labels, id, {}, &LabelInfo::id);
}

std::string Subject::pictureName() const {
    return picture.empty() ? item.stem + ".png" : picture.filename().string();
}

Collection::Collection(ExportOptions chosen, std::vector<Part> added)
    : options(std::move(chosen)), parts(std::move(added)) {
    std::ranges::sort(parts, {}, [](const Part& part) { return std::tie(part.number, part.stem); });
    options.firstClasses = listedClasses(options);
    std::set<LabelId> ids;
    for (const Part& part : parts) {
        ids.insert(part.ids.begin(), part.ids.end());
        std::vector<LabelInfo> used = part.options.labels;
        std::erase_if(
            used, [&](const LabelInfo& label) { return !std::ranges::binary_search(part.ids, label.id); });
        options.labels = withMissing(std::move(options.labels), used);
    }
    if (options.background != unpainted && isClass(options.background) &&
        std::ranges::count(options.firstClasses, options.background) == 0) {
        options.firstClasses.push_back(options.background);
    }
    labels = labelsWith(options, std::vector(ids.begin(), ids.end()));
}

bool Collection::isClass(LabelId id) const {
    return id != options.background || std::ranges::any_of(parts, [id](const Part& part) {
               return part.options.background != id && std::ranges::binary_search(part.ids, id);
           });
}

void writeStreamed(const Subject& subject, const Writer& writer, const InputFiles& inputs) {
    inputs.requireNoneWithin(subject.file);
    requireDifferentFiles(subject.file, subject.item.source);
    writer.stream(subject);
    if (subject.item.tiles) {
        subject.item.tiles->discard();
    }
}

Part partOf(Subject& subject, const Writer& writer) {
    const ExportItem& item = subject.item;
    return {item.stem,
            item.number,
            subject.options,
            subject.ids,
            writer.pieces != nullptr ? writer.pieces(subject) : std::vector<std::string>(),
            item.source,
            item.provenance};
}

std::vector<LabelId> listedClasses(const ExportOptions& options) {
    std::vector<LabelId> ids = options.firstClasses;
    for (const LabelInfo& label : withLabels(options.labels, {})) {
        if (label.id != options.background && std::ranges::count(ids, label.id) == 0) {
            ids.push_back(label.id);
        }
    }
    return ids;
}

std::vector<LabelId> classOrder(const ExportOptions& options) {
    std::vector<LabelId> ids = listedClasses(options);
    for (int id = 1; id < labelIdCount; ++id) {
        if (id != options.background && std::ranges::count(ids, id) == 0) {
            ids.push_back(static_cast<LabelId>(id));
        }
    }
    return ids;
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
