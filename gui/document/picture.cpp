#include "gui/document/picture.h"

#include "engine/io/qt_image.h"

namespace daub::gui {

Picture Picture::of(std::shared_ptr<const Image> image, QString title, std::filesystem::path path) {
    QImage display = io::toDisplayImage(*image);
    return {std::move(image), std::move(display), std::move(title), std::move(path)};
}

} // namespace daub::gui
