#include "app/cli/contact_sheet.h"

#include "app/cli/console.h"
#include "app/cli/score_table.h"
#include "engine/io/annotations/pictures.h"
#include "gui/canvas/display_image.h"

#include <QGuiApplication>
#include <QPainter>

#include <numeric>

namespace daub::app {
namespace {

constexpr QSize panelRoom(480, 400);
constexpr int sheetGap = 8;
constexpr int captionHeight = 28;
constexpr std::array panelTitles{"Strokes", "Truth", "Result", "Errors, in the colour of the label given"};

/// Averaging keeps thin strokes and errors visible in a small panel.
QImage fittedTo(const QImage& picture, QSize size) {
    return picture.scaled(size, Qt::IgnoreAspectRatio,
                          size.width() < picture.width() ? Qt::SmoothTransformation : Qt::FastTransformation);
}

QImage tinted(QImage ground, const LabelMap& labels, const io::exports::Palette& palette, double opacity) {
    QList<QRgb> colours;
    for (const Rgba colour : palette) {
        colours.push_back(qRgba(colour.red, colour.green, colour.blue, colour.alpha));
    }
    const auto [width, height] = labels.size();
    QImage layer(labels.values().data(), width, height, width, QImage::Format_Indexed8);
    layer.setColorTable(colours);
    QPainter painter(&ground);
    painter.setOpacity(opacity);
    painter.drawImage(0, 0,
                      fittedTo(layer.convertToFormat(QImage::Format_ARGB32_Premultiplied), ground.size()));
    painter.end();
    return ground;
}

QImage dimmedGrey(const QImage& photo) {
    QImage grey = photo.convertToFormat(QImage::Format_Grayscale8).convertToFormat(QImage::Format_RGB32);
    QPainter(&grey).fillRect(grey.rect(), QColor(0, 0, 0, 140));
    return grey;
}

std::vector<QImage> panelsOf(const Image& image, const LabelStore& strokes, const LabelMap& truth,
                             const LabelMap& result) {
    const io::exports::Palette palette =
        io::exports::paletteOf(withLabels(withLabels({}, LabelStore(truth).labels()), strokes.labels()));
    const QImage full = gui::toDisplayImage(image);
    const QImage photo = fittedTo(full, full.size().scaled(panelRoom, Qt::KeepAspectRatio).expandedTo({1, 1}))
                             .convertToFormat(QImage::Format_RGB32);
    LabelMap errors(truth.size());
    std::ranges::transform(
        truth.values(), result.values(), errors.values().begin(),
        [](LabelId wanted, LabelId found) { return isWrong(wanted, found) ? found : unpainted; });
    constexpr double tint = 0.6;
    return {tinted(photo, strokes.toMap(), palette, 1), tinted(photo, truth, palette, tint),
            tinted(photo, result, palette, tint), tinted(dimmedGrey(photo), errors, palette, 1)};
}

/// Qt has fonts only while there is an application object.
std::unique_ptr<QGuiApplication> applicationWithoutDisplay() {
    static char name[] = "daub";
    static std::array<char*, 2> arguments{name, nullptr};
    static int count = 1;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme would look for its display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    return std::make_unique<QGuiApplication>(count, arguments.data());
}

} // namespace

void ContactSheet::add(const std::string& name, const Score& score, const Image& image,
                       const LabelStore& strokes, const LabelMap& truth, const LabelMap& result) {
    if (mByDice.size() == mCases) {
        if (score.dice >= mByDice.rbegin()->first) {
            return;
        }
        mByDice.erase(std::prev(mByDice.end()));
    }
    const std::string scores = "Dice " + formatScore(score.dice) + "    IoU " + formatScore(score.iou) +
                               "    boundary " + formatScore(score.boundary);
    mByDice.emplace(score.dice, Row{QString::fromStdString(printable(name)), QString::fromStdString(scores),
                                    panelsOf(image, strokes, truth, result)});
}

io::Bytes ContactSheet::png() const {
    const auto application = applicationWithoutDisplay();
    const auto heightOf = [](const Row& row) { return captionHeight + row.panels[0].height() + sheetGap; };
    const auto leftOf = [](std::size_t column) {
        return sheetGap + static_cast<int>(column) * (panelRoom.width() + sheetGap);
    };
    const int height =
        std::accumulate(mByDice.begin(), mByDice.end(), captionHeight,
                        [&](int sum, const auto& entry) { return sum + heightOf(entry.second); });
    Raster<io::Pixel<std::uint8_t>> pixels({leftOf(panelTitles.size()), height});
    QImage sheet(pixels.values().data()->data(), pixels.size().width, height, QImage::Format_RGBX8888);
    sheet.fill(Qt::white);

    QPainter painter(&sheet);
    QFont font("DejaVu Sans");
    font.setPixelSize(18);
    painter.setFont(font);
    const auto write = [&](const QString& text, std::size_t column, int top) {
        const QRect room(leftOf(column), top, panelRoom.width(), captionHeight);
        painter.drawText(room, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, room.width()));
    };
    for (std::size_t column = 0; column < panelTitles.size(); ++column) {
        write(panelTitles[column], column, 0);
    }
    int top = captionHeight;
    for (const auto& [dice, row] : mByDice) {
        write(row.name, 0, top);
        write(row.scores, 2, top);
        for (std::size_t column = 0; column < row.panels.size(); ++column) {
            painter.drawImage(leftOf(column), top + captionHeight, row.panels[column]);
        }
        top += heightOf(row);
    }
    painter.end();
    return io::encodeColourPng(pixels, io::Alpha::Dropped);
}

} // namespace daub::app
