#include "gui/shell/theme/desktop_scheme.h"
#include "gui/shell/theme/theme.h"
#include "gui/widgets/icons.h"
#include "tests/gui/colour_science.h"
#include "tests/gui/window_fixture.h"

#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QProcess>
#include <QSignalSpy>
#include <QThread>

namespace daub::gui {
namespace {

QColor inkOf(const QIcon& icon) {
    const QImage drawn = icon.pixmap(80).toImage();
    return drawn.pixelColor(drawn.rect().center());
}

/// A desktop's settings portal that prefers dark.
class DarkPortal : public QDBusVirtualObject {
public:
    QString introspect(const QString& /*path*/) const override { return {}; }

    bool handleMessage(const QDBusMessage& question, const QDBusConnection& bus) override {
        const QVariantList wanted{"org.freedesktop.appearance", "color-scheme"};
        return question.member() == "Read" && question.arguments() == wanted &&
               bus.send(question.createReply(
                   QVariant::fromValue(QDBusVariant(QVariant::fromValue(QDBusVariant(1U))))));
    }
};

} // namespace

class Theme : public WindowFixture {
protected:
    void SetUp() override { openPicture(); }

    void TearDown() override {
        choose("system");
        WindowFixture::TearDown();
    }

    void choose(const char* name) {
        find<QAction>(name)->trigger();
        QApplication::processEvents();
    }
};

TEST_F(Theme, TextMeetsTheWcagRatioOnEveryGround) {
    ASSERT_NEAR(contrastRatio(Qt::white, QColor(0x767676)), 4.54, 0.01);
    for (const char* name : {"light", "dark"}) {
        choose(name);
        const QPalette colours = mWindow->palette();
        const auto expectLegible = [&](QPalette::ColorRole ink, QPalette::ColorRole ground) {
            EXPECT_GE(contrastRatio(colours.color(ink), colours.color(ground)), 4.5)
                << name << ": role " << ink << " on " << ground;
        };
        for (const auto ink : {QPalette::WindowText, QPalette::Text, QPalette::PlaceholderText, errorRole,
                               firstCurveRole, secondCurveRole}) {
            expectLegible(ink, QPalette::Window);
            expectLegible(ink, QPalette::Base);
        }
        expectLegible(QPalette::ButtonText, QPalette::Button);
        expectLegible(QPalette::ButtonText, QPalette::Highlight);
        expectLegible(QPalette::HighlightedText, QPalette::Highlight);
        expectLegible(QPalette::ToolTipText, QPalette::ToolTipBase);
    }
}

TEST_F(Theme, PanelsIconsPlotsAndTheCanvasFollowAtOnce) {
    const QIcon icon = lineIcon("add");
    for (const bool dark : {true, false, true}) {
        choose(dark ? "dark" : "light");
        for (const QWidget* widget : mWindow->findChildren<QWidget*>()) {
            EXPECT_EQ(widget->palette().color(QPalette::Window).lightness() < 128, dark)
                << widget->metaObject()->className();
        }
        EXPECT_EQ(inkOf(icon).lightness() > 128, dark);
        EXPECT_EQ(canvas().grabFramebuffer().pixelColor(1, 1).lightness() < 128, dark);
        const QImage solver = find<QWidget>("solver")->grab().toImage();
        EXPECT_EQ(solver.pixelColor(12, solver.height() - 12).lightness() < 128, dark);
    }
}

TEST_F(Theme, TheChoiceIsRemembered) {
    EXPECT_TRUE(find<QAction>("system")->isChecked());
    choose("dark");
    showWindow();
    EXPECT_TRUE(find<QAction>("dark")->isChecked());
}

TEST(LineIcon, IsDrawnAtTheScreensResolution) {
    const QIcon icon = lineIcon("brush");
    QImage doubled = icon.pixmap({20, 20}, 2).toImage();
    doubled.setDevicePixelRatio(1);
    EXPECT_EQ(doubled, icon.pixmap({40, 40}, 1).toImage());
}

TEST(DesktopScheme, FollowsThePortalOnABusOfItsOwn) {
    const QTemporaryDir folder;
    const QString address = "unix:path=" + folder.filePath("bus");
    QProcess daemon;
    const QScopeGuard stopping([&daemon] {
        QDBusConnection::disconnectFromBus("desktop");
        QDBusConnection::disconnectFromBus("window");
        daemon.terminate();
        daemon.waitForFinished();
    });
    daemon.start("dbus-daemon", {"--session", "--nofork", "--print-address", "--address=" + address});
    ASSERT_TRUE(daemon.waitForReadyRead()) << "this test needs dbus-daemon";

    const QString path = "/org/freedesktop/portal/desktop";
    DarkPortal portal;
    QDBusConnection desktop = QDBusConnection::connectToBus(address, "desktop");
    ASSERT_TRUE(desktop.registerVirtualObject(path, &portal) &&
                desktop.registerService("org.freedesktop.portal.Desktop"));
    // The question blocks this thread.
    QThread answering;
    portal.moveToThread(&answering);
    answering.start();

    DesktopScheme scheme(QDBusConnection::connectToBus(address, "window"), nullptr);
    const QSignalSpy changes(&scheme, &DesktopScheme::changed);
    EXPECT_TRUE(scheme.isDark());
    desktop.send(QDBusMessage::createSignal(path, "org.freedesktop.portal.Settings", "SettingChanged")
                 << "org.freedesktop.appearance"
                 << "color-scheme" << QVariant::fromValue(QDBusVariant(2U)));
    EXPECT_TRUE(eventually([&changes] { return !changes.isEmpty(); }));
    EXPECT_FALSE(scheme.isDark());
    answering.quit();
    answering.wait();
}

} // namespace daub::gui
