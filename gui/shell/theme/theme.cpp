#include "gui/shell/theme/theme.h"

#include "gui/shell/theme/desktop_scheme.h"
#include "gui/widgets/actions.h"
#include "gui/widgets/icons.h"

#include <QActionGroup>
#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QToolTip>

namespace daub::gui {
namespace {

constexpr const char* themeKey = "window/theme";

/// Fusion, with line icons and with outlines that show on a dark ground too.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* detail) const override {
        // The stock button icons clash with the line icons, and etching smears disabled text on a dark
        // ground.
        return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, detail);
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                       const QWidget* widget) const override {
        switch (icon) {
        case SP_TitleBarCloseButton:
        case SP_DockWidgetCloseButton:
            return lineIcon("close");
        case SP_TitleBarNormalButton:
            return lineIcon("float");
        case SP_ToolBarHorizontalExtensionButton:
            return lineIcon("next");
        case SP_MessageBoxQuestion:
            return lineIcon("question");
        case SP_MessageBoxWarning:
            return lineIcon("warning");
        default:
            return QProxyStyle::standardIcon(icon, option, widget);
        }
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        // Fusion outlines these in a darkened window colour, which vanishes on a dark one.
        const bool round = element == PE_IndicatorRadioButton;
        if ((round || element == PE_IndicatorCheckBox) &&
            !option->state.testFlags(State_HasFocus | State_KeyboardFocusChange)) {
            painter->save();
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
            painter->setBrush(Qt::NoBrush);
            const QRectF outline = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
            const double radius = round ? outline.height() / 2 : 0;
            painter->drawRoundedRect(outline, radius, radius);
            painter->restore();
        }
    }
};

struct Shade {
    QPalette::ColorRole role;
    QRgb light;
    QRgb dark;
};

// Text lies on the highlight in its usual colour, so that icons need no second ink.
constexpr Shade shades[] = {{QPalette::Base, 0xffffff, 0x252528},
                            {QPalette::AlternateBase, 0xf6f6f7, 0x2c2c2f},
                            {QPalette::ToolTipBase, 0xfcfcfd, 0x1c1c1e},
                            {QPalette::Mid, 0xb8b8bd, 0x4a4a4f},
                            {QPalette::PlaceholderText, 0x5c5c63, 0xa8a8ae},
                            {QPalette::Highlight, 0x82b6ea, 0x35689c},
                            {QPalette::HighlightedText, 0x000000, 0xffffff},
                            {surroundRole, 0xbebec2, 0x1a1a1c},
                            {errorRole, 0xa83200, 0xffa070},
                            {firstCurveRole, 0x00649e, 0x56b4e9},
                            {secondCurveRole, 0x9c5700, 0xe69f00}};

QPalette themePalette(bool dark) {
    const auto pick = [dark](QRgb inLight, QRgb inDark) { return QColor(dark ? inDark : inLight); };
    QPalette palette(pick(0xf4f4f5, 0x424246), pick(0xededef, 0x313134));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0x1c1c1e, 0xe4e4e6));
        palette.setColor(QPalette::Disabled, role, pick(0x8e8e94, 0x808086));
    }
    for (const Shade& shade : shades) {
        palette.setColor(shade.role, pick(shade.light, shade.dark));
    }
    palette.setColor(QPalette::Disabled, QPalette::Highlight, palette.color(QPalette::Mid));
    return palette;
}

/// Anything but these two follows the desktop.
QString chosenTheme() {
    const QString name = QSettings().value(themeKey).toString();
    return name == "light" || name == "dark" ? name : "system";
}

void showChosenTheme() {
    const QString name = chosenTheme();
    const QPalette palette =
        themePalette(name == "system" ? qApp->findChild<DesktopScheme*>()->isDark() : name == "dark");
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace

void applyTheme() {
    QObject::connect(new DesktopScheme(QDBusConnection::sessionBus(), qApp), &DesktopScheme::changed, qApp,
                     showChosenTheme);
    QApplication::setStyle(new Style);
    showChosenTheme();
}

void addThemeCommands(QMenu& menu) {
    QMenu& themes = *menu.addMenu(QApplication::translate("Theme", "T&heme"));
    auto* group = new QActionGroup(&themes);
    for (const auto& [name, text] : {std::pair{"system", QApplication::translate("Theme", "&System")},
                                     {"light", QApplication::translate("Theme", "&Light")},
                                     {"dark", QApplication::translate("Theme", "&Dark")}}) {
        QAction* action = group->addAction(addCommand(themes, group, {name, text}, [chosen = QString(name)] {
            QSettings().setValue(themeKey, chosen);
            showChosenTheme();
        }));
        action->setCheckable(true);
        action->setChecked(chosenTheme() == name);
    }
}

} // namespace daub::gui
