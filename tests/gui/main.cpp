#include "gui/shell/application.h"

#include <QTemporaryDir>
#include <gtest/gtest.h>

#include <iostream>
#include <optional>

int main(int argc, char** argv) try {
    testing::InitGoogleTest(&argc, argv);
    // Settings, journals and scratch files all go here. A death test's child shares its parent's.
    std::optional<QTemporaryDir> home;
    if (!qEnvironmentVariableIsSet("DAUB_TEST_HOME")) {
        if (!home.emplace().isValid()) {
            throw std::runtime_error("there is no temporary folder");
        }
        for (const char* variable : {"DAUB_TEST_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR"}) {
            qputenv(variable, QFile::encodeName(home->path()));
        }
        // Keeps the desktop's theme and services out of the tests.
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + QFile::encodeName(home->filePath("no-bus")));
    }
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const auto application = daub::gui::makeApplication(argc, argv);
    return RUN_ALL_TESTS();
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
