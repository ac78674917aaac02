#include "gui/application.h"

#include <QStandardPaths>
#include <gtest/gtest.h>

#include <iostream>

int main(int argc, char** argv) try {
    testing::InitGoogleTest(&argc, argv);
    QStandardPaths::setTestModeEnabled(true); // file dialogs keep a history
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const auto application = daub::gui::makeApplication(argc, argv);
    return RUN_ALL_TESTS();
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
