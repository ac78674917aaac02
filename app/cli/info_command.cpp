#include "app/choose_backends.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/examples.h"
#include "app/cli/library_versions.h"
#include "app/cli/opengl_probe.h"
#include "cuda/runtime/description.h"
#include "engine/compute/backend.h"

#include <CLI/CLI.hpp>
#include <QString>
#include <QSysInfo>

#include <iomanip>
#include <iostream>

namespace daub::app {
namespace {

/// At once, so that a crash in a driver leaves the lines before it.
void printFact(const std::string& subject, const std::string& fact) {
    std::cout << std::left << std::setw(11) << subject + ':' << printable(fact) << std::endl;
}

std::string describeSystem() {
    return (QSysInfo::prettyProductName() + ", kernel " + QSysInfo::kernelVersion() + ", " +
            QSysInfo::currentCpuArchitecture())
        .toStdString();
}

void printProcessors() {
    printFact("CPU", chooseBackends(BackendWish::Cpu).preferred->deviceName());
    const std::optional<cuda::Description> cuda = cuda::describeInstallation();
    printFact("CUDA", cuda ? cuda->build : "built without CUDA");
    if (cuda) {
        printFact("Driver", cuda->driver.empty() ? "none" : cuda->driver);
        for (std::size_t index = 0; index < cuda->devices.size(); ++index) {
            printFact("GPU " + std::to_string(index), cuda->devices[index]);
        }
    }
    printFact("Back end", describeBackend(chooseBackends(BackendWish::Auto)));
}

} // namespace

Command addInfoCommand(CLI::App& program, int& argc, char** argv) {
    CLI::App* command = program.add_subcommand("info", "Describe this build and computer, for a bug report.");
    command->footer(examples({{"Save the description", "info > info.txt"}}));
    return {command, [&argc, argv] {
                const std::string openGl = probeOpenGl(argc, argv);
                printFact("Version", DAUB_VERSION);
                printFact("Build", DAUB_BUILD);
                printFact("System", describeSystem());
                printFact("Libraries", libraryVersions());
                printFact("OpenGL", openGl);
                printProcessors();
                return EXIT_SUCCESS;
            }};
}

} // namespace daub::app
