#pragma once

#include <QDBusConnection>
#include <QDBusVariant>
#include <QObject>

#include <optional>

namespace daub::gui {

/// Whether the desktop is dark, which Qt 6.4 does not tell. It asks the desktop's settings portal, and if
/// that has no preference goes by the palette that the application started with.
class DesktopScheme : public QObject {
    Q_OBJECT

public:
    /// Make it before the application's palette is first set.
    DesktopScheme(QDBusConnection bus, QObject* parent);

    bool isDark();

signals:
    void changed();

private slots:
    void noteSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    /// The portal's values.
    enum class Preference : unsigned { None, Dark, Light };

    Preference askPortal() const;

    QDBusConnection mBus;
    bool mStartedDark;
    std::optional<Preference> mPreference; ///< Asked for only when it is needed, since that can take a while.
};

} // namespace daub::gui
