#include "engine/io/annotations/label_list.h"

#include "engine/io/annotations/quoting.h"
#include "engine/io/files/hex.h"
#include "engine/io/files/text.h"

namespace daub::io::exports {
namespace {

std::string labelsMember(const Collection& collection) {
    return "\"labels\":[\n" +
           joined(collection.labels, ",\n",
                  [&](const LabelInfo& label) {
                      return R"({"id":)" + std::to_string(label.id) + R"(,"name":)" + jsonString(label.name) +
                             R"(,"colour":")" + hexColour(label.colour) + R"(","background":)" +
                             (label.id == collection.options.background ? "true}" : "false}");
                  }) +
           ']';
}

} // namespace

Bytes encodeLabelList(const Collection& collection) {
    return bytesOf('{' + labelsMember(collection) + "}\n");
}

Bytes encodePlaneList(const Collection& collection) {
    const std::vector<LabelId> usual = idsOf(collection.labels);
    std::string exceptions;
    for (const Part& part : collection.parts) {
        if (const std::vector<LabelId> own = idsOf(labelsWith(part.options, part.ids)); own != usual) {
            exceptions += (exceptions.empty() ? "\n" : ",\n") + jsonString(part.stem) + ':' + jsonList(own);
        }
    }
    return bytesOf('{' + labelsMember(collection) + ",\n\"planes\":" + jsonList(usual) +
                   ",\n\"other_planes\":{" + exceptions + "}}\n");
}

Writer withLabelList(const ExportFormat& format, Bytes (*encode)(Subject&),
                     std::vector<std::string_view> otherExtensions) {
    return {.format = holding(Capacity::Volumes, format),
            .otherExtensions = std::move(otherExtensions),
            .imageFiles = {{encode}},
            .collectionFiles = {{labelListName, encodeLabelList}},
            .sidecarSuffix = labelListSuffix};
}

} // namespace daub::io::exports
