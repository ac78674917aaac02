#include "engine/io/images/tiff/ome_xml.h"

#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace daub::io {
namespace {

/// Whatever their namespace's prefix.
std::vector<pugi::xml_node> childrenCalled(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        if (const std::string_view full = child.name(); full.substr(full.find(':') + 1) == name) {
            found.push_back(child);
        }
    }
    return found;
}

std::optional<Spacing> omeSpacing(pugi::xml_node pixels) {
    std::array<double, 3> lengths{};
    std::array<std::string, 3> units;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name = std::string("PhysicalSize") + "XYZ"[axis];
        lengths[axis] = parseNumber<double>(pixels.attribute(name.c_str()).value()).value_or(0);
        units[axis] = pixels.attribute((name + "Unit").c_str()).as_string("um");
    }
    return spacingFrom(lengths, units);
}

OmeImage omeImageOf(pugi::xml_node pixels, std::string_view ownUuid) {
    const auto number = [](pugi::xml_node node, const std::string& name, int absent) {
        return node.attribute(name.c_str()).as_int(absent);
    };
    OmeImage image{{number(pixels, "SizeX", 0), number(pixels, "SizeY", 0)},
                   pixels.attribute("DimensionOrder").value(),
                   {},
                   omeSpacing(pixels),
                   {},
                   {}};
    std::erase_if(image.order, [](char axis) { return axis == 'X' || axis == 'Y'; });
    std::ranges::reverse(image.order);
    image.order = std::ranges::is_permutation(image.order, std::string_view("TZC")) ? image.order : "TCZ";
    int samples = 1;
    for (const pugi::xml_node channel : childrenCalled(pixels, "Channel")) {
        samples = std::max(number(channel, "SamplesPerPixel", 1), 1);
        image.channelNames.emplace_back(channel.attribute("Name").value());
    }
    for (int index = 0; index < 3; ++index) {
        const char axis = image.order[index];
        image.lengths[index] =
            std::max(number(pixels, std::string("Size") + axis, 1) / (axis == 'C' ? samples : 1), 1);
    }
    for (const pugi::xml_node data : childrenCalled(pixels, "TiffData")) {
        OmeImage::PlaneRun run{{}, number(data, "IFD", 0), {}, {}};
        for (int index = 0; index < 3; ++index) {
            run.first[index] = number(data, std::string("First") + image.order[index], 0);
        }
        if (const int count = number(data, "PlaneCount", data.attribute("IFD").empty() ? -1 : 1);
            count >= 0) {
            run.count = count;
        }
        for (const pugi::xml_node uuid : childrenCalled(data, "UUID")) {
            run.file = uuid.text().get() == ownUuid ? "" : uuid.attribute("FileName").value();
        }
        image.runs.push_back(std::move(run));
    }
    return image;
}

} // namespace

std::vector<OmeImage> omeImagesIn(std::string_view description) {
    pugi::xml_document document;
    std::vector<OmeImage> images;
    if (!document.load_buffer(description.data(), description.size())) {
        return images;
    }
    for (const pugi::xml_node root : childrenCalled(document.root(), "OME")) {
        for (const pugi::xml_node image : childrenCalled(root, "Image")) {
            for (const pugi::xml_node pixels : childrenCalled(image, "Pixels")) {
                images.push_back(omeImageOf(pixels, root.attribute("UUID").value()));
            }
        }
    }
    return images;
}

std::string omeDescriptionOf(const ImageLayout& layout) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node root = document.append_child("OME");
    root.append_attribute("xmlns") = "http://www.openmicroscopy.org/Schemas/OME/2016-06";
    root.append_attribute("Creator") = "Daub";
    pugi::xml_node image = root.append_child("Image");
    image.append_attribute("ID") = "Image:0";
    image.append_attribute("Name") = "labels";
    pugi::xml_node pixels = image.append_child("Pixels");
    pixels.append_attribute("ID") = "Pixels:0";
    pixels.append_attribute("DimensionOrder") = "XYZCT";
    pixels.append_attribute("Type") = "uint8";
    pixels.append_attribute("SizeC") = 1;
    pixels.append_attribute("SizeT") = layout.frames;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string letter(1, "XYZ"[axis]);
        pixels.append_attribute(("Size" + letter).c_str()) = layout.extent[axis];
        if (layout.spacing && (axis < 2 || layout.extent.z > 1)) {
            const std::string unit = unitNamed(layout.spacing->unit);
            pixels.append_attribute(("PhysicalSize" + letter).c_str()) =
                formatNumber(layout.spacing->sides[axis]).c_str();
            pixels.append_attribute(("PhysicalSize" + letter + "Unit").c_str()) = unit.empty() ? "pixel"
                                                                                  : unit == "inch"
                                                                                      ? "in"
                                                                                      : unit.c_str();
        }
    }
    pugi::xml_node channel = pixels.append_child("Channel");
    channel.append_attribute("ID") = "Channel:0:0";
    channel.append_attribute("SamplesPerPixel") = 1;
    pugi::xml_node data = pixels.append_child("TiffData");
    data.append_attribute("IFD") = 0;
    data.append_attribute("PlaneCount") = layout.slices();
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return text.str();
}

} // namespace daub::io
