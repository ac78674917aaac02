// Conversions between the engine's types and Qt's.
#pragma once

#include "engine/data/planes.h"

#include <QColor>
#include <QFile>
#include <QString>

#include <filesystem>
#include <string_view>

namespace daub::gui {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QColor toQColor(Rgba colour) {
    return {colour.red, colour.green, colour.blue};
}

inline Rgba toRgba(const QColor& colour) {
    return {std::uint8_t(colour.red()), std::uint8_t(colour.green()), std::uint8_t(colour.blue()), 255};
}

inline QString fromPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

inline std::filesystem::path toPath(const QString& name) {
    return QFile::encodeName(name).toStdString();
}

/// Tooltips guess their format, so text is escaped to stay plain. Being rich text makes them wrap.
inline QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace daub::gui
