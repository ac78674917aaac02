#pragma once

#include "engine/base/geometry.h"
#include "engine/io/files/text.h"

#include <pugixml.hpp>
#include <sstream>
#include <unicode/unistr.h>

namespace daub::io {

/// A drawing that lies exactly over an image.
struct SvgDocument {
    explicit SvgDocument(Size image) {
        const std::string width = std::to_string(image.width);
        const std::string height = std::to_string(image.height);
        root = add(document.root(), "svg",
                   {{"xmlns", "http://www.w3.org/2000/svg"},
                    {"width", width},
                    {"height", height},
                    {"viewBox", "0 0 " + width + ' ' + height}});
    }

    static pugi::xml_node add(pugi::xml_node parent, const char* name,
                              std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
        pugi::xml_node element = parent.append_child(name);
        for (const auto& [key, value] : attributes) {
            element.append_attribute(key) = value.c_str();
        }
        return element;
    }

    Bytes bytes() const {
        std::ostringstream text;
        document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
        // pugixml leaves a carriage return as it is, which readers would turn into a line feed.
        std::string escaped;
        return bytesOf(
            icu::UnicodeString::fromUTF8(text.str()).findAndReplace(u"\r", u"&#13;").toUTF8String(escaped));
    }

    pugi::xml_document document;
    pugi::xml_node root;
};

} // namespace daub::io
