// Conversions between the engine's strings and Qt's.
#pragma once

#include <QFile>
#include <QString>

#include <filesystem>
#include <string_view>

namespace daub::gui {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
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
