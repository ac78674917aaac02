#pragma once

#include "engine/io/files/file.h"
#include "engine/io/images/stored_image.h"

#include <functional>

namespace daub::io {

/// A reader of one kind of file.
struct ImageFormat {
    /// In lower case, with the dot. Empty for a format that folders of pictures seldom hold.
    std::vector<std::string_view> extensions;
    /// By the first bytes. One that says yes and then fails makes the file damaged; no other is tried.
    bool (*recognises)(ByteView file);
    /// Throws Error with the cause.
    std::function<StoredImage(ByteView file, int page, Intent intent)> decode;
    int (*countPages)(ByteView file) = [](ByteView) { return 1; };
};

inline decltype(ImageFormat::decode) onePage(StoredImage (*decode)(ByteView)) {
    return [decode](ByteView file, int /*page*/, Intent /*intent*/) { return decode(file); };
}

/// In the order in which they are tried.
std::span<const ImageFormat> imageFormats();
/// For a reader that needs more than this library does. Call it before any other thread reads an image.
void addImageFormat(ImageFormat format);

} // namespace daub::io
