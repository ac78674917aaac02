#include "gui/shell/recent_files.h"

#include "gui/text.h"

#include <QSettings>

#include <algorithm>

namespace daub::gui {
namespace {

constexpr const char* recentKey = "files/recent";
constexpr int recentCount = 10;

} // namespace

std::vector<std::filesystem::path> recentFiles() {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(QSettings().value(recentKey).toStringList(), std::back_inserter(paths), toPath);
    return paths;
}

void addRecentFile(const std::filesystem::path& path) {
    QSettings settings;
    QStringList names = settings.value(recentKey).toStringList();
    names.removeAll(fromPath(path));
    names.prepend(fromPath(path));
    settings.setValue(recentKey, names.mid(0, recentCount));
}

void clearRecentFiles() {
    QSettings().remove(recentKey);
}

} // namespace daub::gui
