#include "engine/io/annotations/import/dataset.h"
#include "engine/io/annotations/import/filling.h"
#include "engine/io/files/text.h"

#include <pugixml.hpp>

#include <cmath>

namespace daub::io::imports {

void readVocBoxes(const std::filesystem::path& file, Dataset& dataset) {
    parseFile(file, [&](ByteView bytes) {
        pugi::xml_document document;
        if (const auto parsed = document.load_buffer(bytes.data(), bytes.size(),
                                                     pugi::parse_default | pugi::parse_trim_pcdata);
            !parsed) {
            throw Error(std::string("malformed XML: ") + parsed.description());
        }
        const pugi::xml_node root = document.child("annotation");
        if (!root) {
            return;
        }
        struct LabelledBox {
            LabelId label;
            Position first;
            Position last;
        };
        std::vector<LabelledBox> boxes;
        for (const pugi::xml_node object : root.children("object")) {
            const auto side = [&](const char* name) {
                const double place =
                    parseNumber<double>(object.child("bndbox").child_value(name)).value_or(NAN);
                return std::isfinite(place) ? place
                                            : throw Error(std::string("a box has no number as its ") + name);
            };
            // Pixels count from 1, and the last is part of the box.
            boxes.push_back({dataset.classCalled(object.child_value("name")),
                             {side("xmin") - 1, side("ymin") - 1},
                             {side("xmax"), side("ymax")}});
            dataset.notes.insert(noteOnBoxes);
        }
        const Size size{root.child("size").child("width").text().as_int(),
                        root.child("size").child("height").text().as_int()};
        dataset.entries.push_back(
            {file, file, size.width > 0 ? std::optional(size) : std::nullopt, [boxes](Size image) {
                 Drawing drawing;
                 for (const auto& [label, first, last] : boxes) {
                     drawing.objects.push_back({0, label, filledBox(first, last, image)});
                 }
                 return drawing;
             }});
    });
}

} // namespace daub::io::imports
