#include "gui/document/picture.h"

#include "engine/io/image_file.h"
#include "engine/io/qt_image.h"
#include "gui/text.h"

namespace daub::gui {

Picture Picture::fromFile(const std::filesystem::path& file) {
    const auto read = std::make_shared<const Image>(io::readImage(file));
    return {read, io::toDisplayImage(*read), fromPath(file.filename()), std::filesystem::absolute(file)};
}

Picture Picture::fromPixels(const QImage& pixels, const QString& name) {
    const auto converted = std::make_shared<const Image>(io::fromQImage(pixels));
    return {converted, io::toDisplayImage(*converted), name, {}};
}

} // namespace daub::gui
