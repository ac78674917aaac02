#include "gui/panels/display_panel.h"

#include "gui/text.h"
#include "gui/widgets/input_behaviour.h"

#include <QPushButton>

#include <algorithm>
#include <cmath>

namespace daub::gui {
namespace {

constexpr double gammaLimit = 5;
constexpr int gammaSteps = 100; // to either side of 1

/// Each list has one entry ahead of the channels: colour, none or all.
std::optional<int> channelIn(const QComboBox& list) {
    return list.currentIndex() > 0 ? std::optional(list.currentIndex() - 1) : std::nullopt;
}

void showChannel(QComboBox& list, std::optional<int> channel) {
    list.setCurrentIndex(channel ? *channel + 1 : 0);
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
    }
    return row;
}

} // namespace

DisplayPanel::DisplayPanel(DisplayContrast& contrast, QWidget* parent)
    : QFrame(parent, Qt::Popup), mContrast(contrast) {
    setObjectName("displayPanel");
    setFrameShape(Box);
    setForegroundRole(QPalette::Highlight);
    setAttribute(Qt::WA_NoMouseReplay); // the click that closes it must not paint
    mForm->setSizeConstraint(QLayout::SetFixedSize);
    addChannelRows();
    addLevelRows();
    addGammaRow();

    auto* automatic = new QPushButton(tr("&Auto"));
    automatic->setObjectName("displayAuto");
    automatic->setToolTip(tr("Stretches each image over its own values, outliers left aside"));
    auto* full = new QPushButton(tr("&Full range"));
    full->setObjectName("displayFull");
    full->setToolTip(tr("Clips none of this image's values"));
    connect(automatic, &QPushButton::clicked, &contrast, &DisplayContrast::useAuto);
    connect(full, &QPushButton::clicked, &contrast, &DisplayContrast::useFullRange);
    mForm->addRow(rowOf({automatic, full}));

    connect(&contrast, &DisplayContrast::changed, this, [this] {
        if (isVisible()) {
            refresh();
        }
    });
    connect(&contrast, &DisplayContrast::imageChanged, this, [this] {
        hide();
        listChannels();
    });
}

void DisplayPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void DisplayPanel::addChannelRows() {
    mShown->setObjectName("displayShown");
    mForm->addRow(tr("Show"), mShown);
    connect(mShown, &QComboBox::activated, this, [this] {
        const std::optional<int> grey = channelIn(*mShown);
        mContrast.setChannels(grey ? std::array{grey, grey, grey}
                                   : usualMapping(*mContrast.image()).channels);
    });
    const QString titles[] = {tr("Red"), tr("Green"), tr("Blue")};
    for (int component = 0; component < 3; ++component) {
        QComboBox* list = mComponents[component];
        list->setObjectName(QString("displayComponent%1").arg(component));
        mForm->addRow(titles[component], list);
        connect(list, &QComboBox::activated, this, [this, list, component] {
            auto channels = mContrast.mapping().channels;
            channels[component] = channelIn(*list);
            mContrast.setChannels(channels);
        });
    }
    mAdjusted->setObjectName("displayAdjusted");
    mForm->addRow(tr("Adjust"), mAdjusted);
    connect(mAdjusted, &QComboBox::activated, this, &DisplayPanel::refresh);
}

void DisplayPanel::addLevelRows() {
    mHistogram->setObjectName("histogram");
    mForm->addRow(mHistogram);
    connect(mHistogram, &Histogram::heldChanged, &mContrast, &DisplayContrast::setAdjusting);
    const auto addLevel = [this](QDoubleSpinBox* field, const char* name, const QString& title,
                                 float ValueRange::*end, auto moved) {
        constexpr double widest = 1e12;
        field->setObjectName(name);
        field->setRange(-widest, widest);
        commitOnEnter(field);
        mForm->addRow(title, field);
        connect(field, &QDoubleSpinBox::valueChanged, this, [this, end](double value) {
            moveLevel(end, static_cast<float>(value / mContrast.image()->details().fullScale));
        });
        connect(mHistogram, moved, this, [this, end](float value) { moveLevel(end, value); });
    };
    addLevel(mBlack, "displayBlack", tr("Black"), &ValueRange::low, &Histogram::blackMoved);
    addLevel(mWhite, "displayWhite", tr("White"), &ValueRange::high, &Histogram::whiteMoved);
}

void DisplayPanel::addGammaRow() {
    mGammaSlider->setRange(-gammaSteps, gammaSteps);
    mGammaSlider->setAccessibleName(tr("Gamma"));
    mGamma->setObjectName("displayGamma");
    mGamma->setAccessibleName(tr("Gamma"));
    mGamma->setRange(1 / gammaLimit, gammaLimit);
    mGamma->setSingleStep(0.1);
    commitOnEnter(mGamma);
    mForm->addRow(tr("Gamma"), rowOf({mGammaSlider, mGamma}));
    connect(mGamma, &QDoubleSpinBox::valueChanged, &mContrast, &DisplayContrast::setGamma);
    connect(mGammaSlider, &QSlider::valueChanged, this, [this](int step) {
        mContrast.setGamma(std::pow(gammaLimit, static_cast<double>(step) / gammaSteps));
    });
    connect(mGammaSlider, &QSlider::sliderPressed, this, [this] { mContrast.setAdjusting(true); });
    connect(mGammaSlider, &QSlider::sliderReleased, this, [this] { mContrast.setAdjusting(false); });
}

void DisplayPanel::listChannels() {
    const Image* image = mContrast.image();
    if (!image) {
        return;
    }
    const bool isPhoto = image->colourModel() == ColourModel::Srgb;
    QStringList names = isPhoto ? QStringList{tr("Red"), tr("Green"), tr("Blue")} : QStringList();
    while (names.size() < image->channels()) {
        const std::vector<std::string>& given = mContrast.image()->details().channelNames;
        names << (given.empty() || given[names.size()].empty() ? tr("Channel %1").arg(names.size() + 1)
                                                               : toQString(given[names.size()]));
    }
    const auto fill = [&names](QComboBox* list, const QString& first, const QString& pattern) {
        list->clear();
        list->addItem(first);
        for (const QString& name : std::as_const(names)) {
            list->addItem(pattern.arg(name));
        }
    };
    fill(mShown, tr("Colour"), tr("%1 as grey"));
    for (QComboBox* list : mComponents) {
        fill(list, tr("None"), "%1");
    }
    fill(mAdjusted, tr("All shown channels"), "%1");
    // Measurements seldom share a scale.
    showChannel(*mAdjusted, isPhoto ? std::nullopt : mContrast.mapping().channels.front());
    refresh();
}

void DisplayPanel::refresh() {
    const Image& image = *mContrast.image();
    const DisplayMapping& mapping = mContrast.mapping();
    showChannel(*mShown, isGrey() ? mapping.channels.front() : std::nullopt);
    mForm->setRowVisible(mShown, image.channels() > 1);
    for (int component = 0; component < 3; ++component) {
        showChannel(*mComponents[component], mapping.channels[component]);
        mForm->setRowVisible(mComponents[component], !isGrey());
    }
    mForm->setRowVisible(mAdjusted, !isGrey());

    const std::vector<int> channels = adjusted();
    ValueRange levels = mapping.levels[channels.front()];
    for (const int channel : channels) {
        levels = spanning(levels, mapping.levels[channel]);
    }
    mHistogram->display(image, channels, levels, mapping.gamma);

    const double scale = image.details().fullScale;
    const ValueRange usual = image.shownRange(channels.front());
    const int magnitude = static_cast<int>(std::floor(std::log10(scale * usual.high - scale * usual.low)));
    const auto showLevel = [&](QDoubleSpinBox* field, float value) {
        const QSignalBlocker quiet(field);
        field->setDecimals(scale > 1 ? 0 : std::max(3 - magnitude, 0));
        field->setSingleStep(std::max(std::pow(10, magnitude - 2), scale > 1 ? 1.0 : 0.0));
        field->setValue(value * scale);
    };
    showLevel(mBlack, levels.low);
    showLevel(mWhite, levels.high);

    const QSignalBlocker quietField(mGamma);
    const QSignalBlocker quietSlider(mGammaSlider);
    mGamma->setValue(mapping.gamma);
    mGammaSlider->setValue(qRound(gammaSteps * std::log(mapping.gamma) / std::log(gammaLimit)));
}

bool DisplayPanel::isGrey() const {
    const auto& channels = mContrast.mapping().channels;
    return channels.front() && std::ranges::count(channels, channels.front()) == 3;
}

std::vector<int> DisplayPanel::adjusted() const {
    if (const std::optional<int> chosen = channelIn(*mAdjusted); chosen && !isGrey()) {
        return {*chosen};
    }
    std::vector<int> shown;
    for (const std::optional<int> channel : mContrast.mapping().channels) {
        if (channel && std::ranges::find(shown, *channel) == shown.end()) {
            shown.push_back(*channel);
        }
    }
    return shown.empty() ? std::vector{0} : shown;
}

void DisplayPanel::moveLevel(float ValueRange::*end, float value) {
    std::vector<ValueRange> levels = mContrast.mapping().levels;
    for (const int channel : adjusted()) {
        ValueRange& range = levels[channel];
        range.*end = value;
        // One point pushes the other along, so that they can be typed in either order.
        if (range.low > range.high) {
            range = {value, value};
        }
    }
    mContrast.setLevels(std::move(levels));
}

} // namespace daub::gui
