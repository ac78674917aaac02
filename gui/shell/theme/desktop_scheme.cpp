#include "gui/shell/theme/desktop_scheme.h"

#include <QDBusMessage>
#include <QGuiApplication>
#include <QPalette>

namespace daub::gui {
namespace {

constexpr const char* portalService = "org.freedesktop.portal.Desktop";
constexpr const char* portalPath = "/org/freedesktop/portal/desktop";
constexpr const char* portalSettings = "org.freedesktop.portal.Settings";
constexpr const char* schemeGroup = "org.freedesktop.appearance";
constexpr const char* schemeKey = "color-scheme";

bool isDarkPalette(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

} // namespace

DesktopScheme::DesktopScheme(QDBusConnection bus, QObject* parent)
    : QObject(parent), mBus(std::move(bus)), mStartedDark(isDarkPalette(QGuiApplication::palette())) {}

bool DesktopScheme::isDark() {
    if (!mPreference) {
        qRegisterMetaType<QDBusVariant>(); // the slot is looked up by its parameters' names
        mBus.connect(portalService, portalPath, portalSettings, "SettingChanged", this,
                     SLOT(noteSetting(QString, QString, QDBusVariant)));
        mPreference = askPortal();
    }
    return mPreference == Preference::Dark || (mPreference != Preference::Light && mStartedDark);
}

DesktopScheme::Preference DesktopScheme::askPortal() const {
    constexpr int patienceMilliseconds = 300;
    QDBusMessage question = QDBusMessage::createMethodCall(portalService, portalPath, portalSettings, "Read");
    question << QString(schemeGroup) << QString(schemeKey);
    QVariant answer = mBus.call(question, QDBus::Block, patienceMilliseconds).arguments().value(0);
    // Portals wrap it once or twice. An error's text comes out as 0.
    while (answer.metaType() == QMetaType::fromType<QDBusVariant>()) {
        answer = answer.value<QDBusVariant>().variant();
    }
    return static_cast<Preference>(answer.toUInt());
}

void DesktopScheme::noteSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == schemeGroup && key == schemeKey) {
        mPreference = static_cast<Preference>(value.variant().toUInt());
        emit changed();
    }
}

} // namespace daub::gui
