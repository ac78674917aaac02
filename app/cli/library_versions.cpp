#include "app/cli/library_versions.h"

#include <CLI/Version.hpp>
#include <QtGlobal>
#include <nlohmann/json_fwd.hpp>
#include <oneapi/tbb/version.h>
#include <openssl/crypto.h>
#include <png.h>
#include <tiffio.h>
#include <webp/decode.h>
#include <zip.h>

namespace daub::app {
namespace {

std::string dotted(int major, int minor, int patch) {
    return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

/// The number ends the first line of a copyright notice.
std::string tiffVersion() {
    const std::string notice = TIFFGetVersion();
    const std::string line = notice.substr(0, notice.find('\n'));
    return line.substr(line.rfind(' ') + 1);
}

} // namespace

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
    std::string text;
    for (const auto& [name, version] : libraries) {
        text.append(text.empty() ? "" : ", ").append(name).append(" ").append(version);
    }
    return text;
}

} // namespace daub::app
