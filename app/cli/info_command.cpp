#include "app/choose_backends.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/opengl_probe.h"
#include "cuda/runtime/description.h"
#include "engine/compute/backend.h"
#include "engine/io/files/text.h"

#include <CLI/CLI.hpp>
#include <QString>
#include <QSysInfo>
#include <nlohmann/json_fwd.hpp>
#include <oneapi/tbb/version.h>
#include <openssl/crypto.h>
#include <png.h>
#include <tiffio.h>
#include <webp/decode.h>
#include <zip.h>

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

std::string dotted(int major, int minor, int patch) {
    return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

/// The number ends the first line of a copyright notice.
std::string tiffVersion() {
    const std::string notice = TIFFGetVersion();
    const std::string line = notice.substr(0, notice.find('\n'));
    return line.substr(line.rfind(' ') + 1);
}

/// "Qt 6.4.2, oneTBB 2021.8, ...": the loaded library's version where it can be asked, else its header's.
std::string libraryVersions() {
    const int webp = WebPGetDecoderVersion();
    const std::pair<const char*, std::string> libraries[] = {
        {"Qt", qVersion()},
        {"oneTBB", TBB_runtime_version()},
        {"Highway", DAUB_HIGHWAY_VERSION},
        {"libpng", png_get_libpng_ver(nullptr)},
        {"libjpeg", DAUB_JPEG_VERSION},
        {"libtiff", tiffVersion()},
        {"libwebp", dotted(webp >> 16, webp >> 8 & 255, webp & 255)},
        {"libzip", zip_libzip_version()},
        {"OpenSSL", OpenSSL_version(OPENSSL_VERSION_STRING)},
        {"CLI11", CLI11_VERSION},
        {"nlohmann JSON",
         dotted(NLOHMANN_JSON_VERSION_MAJOR, NLOHMANN_JSON_VERSION_MINOR, NLOHMANN_JSON_VERSION_PATCH)}};
    return io::joined(libraries, ", ", [](const auto& entry) { return entry.first + (' ' + entry.second); });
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
