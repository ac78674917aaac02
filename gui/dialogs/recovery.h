// Offers back the work in the journals that a crash left behind.
#pragma once

#include "gui/document/opening.h"

#include <QWidget>

namespace daub::gui {

struct LostWork {
    std::filesystem::path journal;
    Opening opening;
};

/// Newest first. Journals with nothing unsaved are deleted, and those that cannot be read are left alone.
std::vector<LostWork> findLostWork();

/// Asks about each until one is to be recovered, and deletes those that are discarded.
std::optional<LostWork> chooseLostWork(QWidget& window, std::vector<LostWork> found);

} // namespace daub::gui
