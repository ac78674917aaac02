#include "tests/app/cli/program.h"

#include "engine/io/annotations/scribbles/label_file.h"
#include "gui/canvas/display_image.h"

#include <QJsonDocument>
#include <QProcess>

namespace daub::test {

ProgramTest::Outcome ProgramTest::daub(const std::string& arguments) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    environment.insert("CUDA_VISIBLE_DEVICES", "");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(folder.path().string()));
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("daub");
    QStringList words = QProcess::splitCommand(QString::fromStdString(arguments));
    std::ranges::replace(words, QString("''"), QString(""));
    process.start(QString::fromStdString(program.string()), words);
    EXPECT_TRUE(process.waitForFinished(-1));
    EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

void ProgramTest::expectRefusal(const std::string& arguments, const std::string& cause) const {
    SCOPED_TRACE(arguments);
    const std::vector<std::string> before = folder.files();
    const Outcome outcome = daub(arguments);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, testing::HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    EXPECT_EQ(folder.files(), before);
}

void ProgramTest::save(const Scene& scene, const std::string& imageName,
                       const std::string& scribblesName) const {
    create_directories((folder / imageName).parent_path());
    create_directories((folder / scribblesName).parent_path());
    ASSERT_TRUE(
        gui::toDisplayImage(*scene.image).save(QString::fromStdString((folder / imageName).string())));
    io::writeLabelMap(folder / scribblesName, scene.scribbles.toMap());
}

QJsonObject ProgramTest::jsonIn(const std::string& name) const {
    return QJsonDocument::fromJson(QByteArray::fromStdString(folder.read(name))).object();
}

} // namespace daub::test
