#include "app/pairing.h"

#include "engine/io/project/project_images.h"

#include <algorithm>
#include <map>

namespace daub::app {

Pairing pairByStem(const std::filesystem::path& images, const std::optional<std::filesystem::path>& scribbles,
                   const std::string& kind) {
    using Paths = std::vector<std::filesystem::path>;
    Pairing pairing;
    const auto byStem = [&](const std::optional<std::filesystem::path>& folder) {
        std::map<std::string, Paths> found;
        for (const std::filesystem::path& path : folder ? io::imagesInFolder(*folder) : Paths()) {
            pairing.files.push_back(*folder / path.filename());
            found[path.stem().string()].push_back(pairing.files.back());
        }
        return found;
    };
    const auto pictures = byStem(images);
    auto strokes = byStem(scribbles);
    if (pictures.empty()) {
        throw Error("there are no images in " + images.string());
    }
    if (scribbles &&
        std::ranges::none_of(pictures, [&](const auto& entry) { return strokes.contains(entry.first); })) {
        throw Error("no " + kind + " in " + scribbles->string() + " are named like an image in " +
                    images.string());
    }
    for (const auto& [stem, paths] : strokes) {
        if (!pictures.contains(stem)) {
            pairing.strays.push_back(paths[0]);
        }
    }
    for (const auto& [stem, paths] : pictures) {
        const Paths& painted = strokes[stem];
        const Paths& twins = paths.size() > 1 ? paths : painted;
        pairing.pairs.push_back({paths[0], painted.empty() ? std::filesystem::path() : painted[0],
                                 twins.size() > 1
                                     ? twins[0].string() + " and " + twins[1].string() + " have the same stem"
                                     : ""});
    }
    return pairing;
}

} // namespace daub::app
