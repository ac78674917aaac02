#include "engine/io/project/image_paths.h"

#include <algorithm>

namespace daub::io {
namespace {

/// A link to an image keeps its own name.
std::filesystem::path inResolvedFolder(const std::filesystem::path& file) {
    return resolvedPath(file.parent_path()) / file.filename();
}

} // namespace

std::filesystem::path resolvedPath(const std::filesystem::path& path) {
    std::error_code problem;
    const std::filesystem::path whole = absolute(path.empty() ? "." : path, problem);
    const std::filesystem::path resolved = weakly_canonical(whole, problem);
    return problem ? whole.lexically_normal() : resolved;
}

std::filesystem::path pathFromFolder(const std::filesystem::path& image,
                                     const std::filesystem::path& folder) {
    const std::filesystem::path base = resolvedPath(folder);
    const std::filesystem::path target = inResolvedFolder(image);
    const auto climbs = [](const std::filesystem::path& way) {
        return std::count(way.begin(), way.end(), "..");
    };
    std::filesystem::path best = target.lexically_relative(base);
    for (const std::filesystem::path& start : {base, folder}) {
        const std::filesystem::path way = image.lexically_normal().lexically_relative(start);
        if (!way.empty() && climbs(way) <= climbs(best) &&
            inResolvedFolder((base / way).lexically_normal()) == target) {
            best = way;
        }
    }
    return best;
}

void locateImage(ProjectImage& image, const std::filesystem::path& folder,
                 const std::filesystem::path& relative, const std::filesystem::path& absolute) {
    image.path = (resolvedPath(folder) / relative).lexically_normal();
    if (absolute.empty() || absolute == image.path) {
        return;
    }
    if (inResolvedFolder(absolute) == inResolvedFolder(image.path)) {
        image.path = absolute;
        return;
    }
    image.secondGuess = absolute;
    if (!isRegularFile(image.path) && isRegularFile(absolute)) {
        std::swap(image.path, image.secondGuess);
    }
}

} // namespace daub::io
