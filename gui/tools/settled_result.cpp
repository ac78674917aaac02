#include "gui/tools/settled_result.h"

#include "gui/text.h"

#include <algorithm>

namespace daub::gui {

void SettledResult::fetch(std::function<void(const LabelMap&)> use, const QString& otherwise) {
    mDialogs.announce(tr("Waiting for the result to settle…"));
    mWorker.fetchLabels([this, use = std::move(use), otherwise,
                         image = std::weak_ptr(mDocument.picture().image)](const LabelAnswer& answer) {
        const std::optional<LabelMap>& labels = answer.value;
        mDialogs.announce({});
        if (image.lock() != mDocument.picture().image) {
            return;
        }
        if (!answer.error.empty()) {
            mDialogs.announce(tr("There is no result: %1").arg(toQString(answer.error)));
        } else if (!labels || std::ranges::adjacent_find(labels->values(), std::not_equal_to()) ==
                                  labels->values().end()) {
            mDialogs.announce(otherwise);
        } else {
            mDialogs.attempt(tr("The result could not be used."), [&] { use(*labels); });
        }
    });
}

} // namespace daub::gui
