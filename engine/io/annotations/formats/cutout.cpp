#include "engine/io/annotations/cut_out.h"
#include "engine/io/annotations/quoting.h"
#include "engine/io/annotations/writer.h"

#include <algorithm>

namespace daub::io::exports {
namespace {

LabelId labelToCutAway(Subject& subject) {
    if (subject.options.background != unpainted) {
        return subject.options.background;
    }
    const LabelId id = commonestOnBorder(subject.item.labels);
    if (id != unpainted) {
        subject.notes.push_back("no label is marked as background, so " + jsonString(subject.label(id).name) +
                                ", which holds most of the border, was cut away");
    }
    return id;
}

template <typename Sample>
Bytes encodeCutoutAs(Subject& subject) {
    const ExportItem& item = subject.item;
    return encodeColourPng(cutOut<Sample>(*item.image, item.labels, labelToCutAway(subject), item.band),
                           Alpha::Kept, item.image->details());
}

Bytes encodeCutout(Subject& subject) {
    return subject.item.image->details().fullScale > 255 ? encodeCutoutAs<std::uint16_t>(subject)
                                                         : encodeCutoutAs<std::uint8_t>(subject);
}

} // namespace

Writer cutoutWriter() {
    return {.format = {"cutout", "Cut-out",
                       "The image without its background, as a transparent PNG with a matted edge.", ".png"},
            .imageFiles = {{encodeCutout}}};
}

} // namespace daub::io::exports
