#include "engine/io/export/quoting.h"

#include <QString>

#include <algorithm>

namespace daub::io::exports {
namespace {

QString decoded(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// What XML forbids, or YAML forbids or takes for the end of a line.
bool isUnprintable(QChar letter) {
    return letter.category() == QChar::Other_Control || letter == QChar::LineSeparator ||
           letter == QChar::ParagraphSeparator || letter.unicode() >= 0xfffe;
}

bool isTabOrNewline(QChar letter) {
    return letter == u'\t' || letter == u'\n' || letter == u'\r';
}

QString printable(std::string_view text) {
    QString letters = decoded(text);
    for (QChar& letter : letters) {
        if (isUnprintable(letter) && !isTabOrNewline(letter)) {
            letter = QChar::ReplacementCharacter;
        }
    }
    return letters;
}

} // namespace

std::string validUtf8(std::string_view text) {
    return decoded(text).toStdString();
}

std::string jsonString(std::string_view text) {
    QString escaped;
    for (const QChar letter : decoded(text)) {
        if (isUnprintable(letter)) {
            escaped += QString::asprintf("\\u%04x", letter.unicode());
            continue;
        }
        if (letter == u'"' || letter == u'\\') {
            escaped += u'\\';
        }
        escaped += letter;
    }
    return '"' + escaped.toStdString() + '"';
}

std::string xmlText(std::string_view text) {
    return printable(text).toHtmlEscaped().replace(u'\r', "&#13;").toStdString();
}

std::string csvField(std::string_view text) {
    QString field = printable(text);
    const QString start = field.trimmed().left(1);
    if (!field.isEmpty() &&
        (isTabOrNewline(field.front()) || (!start.isEmpty() && QString("=+-@").contains(start)))) {
        field.prepend(u'\'');
    }
    return '"' + field.replace(u'"', "\"\"").toStdString() + '"';
}

std::string oneLine(std::string_view text) {
    return printable(text).simplified().toStdString();
}

bool fitsInList(std::string_view name) {
    const QString letters = decoded(name);
    return validUtf8(name) == name && std::ranges::none_of(letters, isUnprintable) &&
           letters == letters.trimmed();
}

std::map<LabelId, std::string> distinctNames(std::span<const LabelInfo> labels, std::set<std::string> taken) {
    std::map<LabelId, std::string> names;
    for (const LabelInfo& label : labels) {
        std::string name = validUtf8(label.name);
        while (name.empty() || !taken.insert(name).second) {
            name += (name.empty() ? "(" : " (") + std::to_string(label.id) + ')';
        }
        names[label.id] = name;
    }
    return names;
}

} // namespace daub::io::exports
