#pragma once

#include <QIcon>

namespace daub::gui {

/// One of resources/icons, in the palette's text colour and sharp at any scale.
QIcon lineIcon(const QString& name);

QIcon applicationIcon();

} // namespace daub::gui
