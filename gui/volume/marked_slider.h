#pragma once

#include <QSlider>

#include <set>

namespace daub::gui {

/// A horizontal slider with a dot at some of its values.
class MarkedSlider : public QSlider {
public:
    MarkedSlider(const char* name, const QString& title);

    const std::set<int>& marks() const { return mMarks; }
    void setMarks(std::set<int> marks);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::set<int> mMarks;
};

} // namespace daub::gui
