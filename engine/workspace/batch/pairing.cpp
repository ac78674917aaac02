#include "engine/workspace/batch/pairing.h"

#include "engine/io/files/file.h"
#include "engine/io/images/image_folder.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

namespace daub {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// In lower case and without inner extensions: "b.ome" and "B.jpg" are both "b".
std::string plainStem(std::string stem) {
    static const std::regex extensions(R"((\.(ome|tiff?|btf|png|jpe?g|bmp|gif|webp|npy|nii))+$)");
    std::ranges::transform(stem, stem.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return std::regex_replace(stem, extensions, "");
}

/// Without the word that says what the file holds: "a_mask" and "mask-a" are both "a".
std::string unmarkedStem(const std::string& stem) {
    static const std::string word =
        "(masks?|labels?|scribbles?|strokes?|seg|segmentation|annotations?|truth|gt)";
    static const std::regex marker("[-_. ]" + word + "$|^" + word + "[-_. ]");
    return plainStem(std::regex_replace(plainStem(stem), marker, ""));
}

/// Finds the images that a file is named after.
class ImageNames {
public:
    explicit ImageNames(const Paths& images) {
        for (const std::filesystem::path& image : images) {
            mStems.insert(io::stemOf(image));
            mByPlainStem[plainStem(io::stemOf(image))].insert(io::stemOf(image));
        }
    }

    /// Their stems, and how far the name is from theirs; none if no image fits.
    std::pair<std::set<std::string>, int> find(const std::string& stem) const {
        if (mStems.contains(stem)) {
            return {{stem}, 0};
        }
        const std::set<std::string> plain = withPlainStem(plainStem(stem));
        return plain.empty() ? std::pair(withPlainStem(unmarkedStem(stem)), 2) : std::pair(plain, 1);
    }

    /// Whether the file is named as another one's scribbles are.
    bool isMarked(const std::string& stem) const {
        return unmarkedStem(stem) != plainStem(stem) && mByPlainStem.contains(unmarkedStem(stem));
    }

private:
    std::set<std::string> withPlainStem(const std::string& stem) const {
        const auto found = mByPlainStem.find(stem);
        return found == mByPlainStem.end() ? std::set<std::string>() : found->second;
    }

    std::set<std::string> mStems;
    std::map<std::string, std::set<std::string>> mByPlainStem;
};

} // namespace

std::vector<std::filesystem::path> Pairing::scribbleFiles() const {
    Paths found;
    for (const Pair& pair : pairs) {
        if (!pair.scribbles.empty()) {
            found.push_back(pair.scribbles);
        }
    }
    return found;
}

Pairing pairByName(const std::filesystem::path& images, const std::optional<std::filesystem::path>& scribbles,
                   const std::string& kind) {
    auto [pictures, others] = io::listFolder(images);
    Paths partners = scribbles ? io::listFolder(*scribbles).images : Paths();
    if (pictures.empty()) {
        throw Error("there are no images in " + images.string());
    }
    Pairing pairing{.pairs = {}, .files = pictures, .strays = {}, .others = std::move(others)};
    pairing.files.insert(pairing.files.end(), partners.begin(), partners.end());
    if (scribbles && io::isSameFile(images, *scribbles)) {
        const ImageNames all(pictures);
        std::erase_if(pictures, [&](const auto& file) { return all.isMarked(io::stemOf(file)); });
        std::erase_if(partners, [&](const auto& file) { return !all.isMarked(io::stemOf(file)); });
    }

    const ImageNames names(pictures);
    std::map<std::string, std::map<int, Paths>> candidates;
    std::map<std::string, std::string> problems;
    for (const std::filesystem::path& partner : partners) {
        const auto [stems, distance] = names.find(io::stemOf(partner));
        if (stems.empty()) {
            pairing.strays.push_back(partner);
        }
        for (const std::string& stem : stems) {
            candidates[stem][distance].push_back(partner);
            if (stems.size() > 1) {
                problems[partner] = partner.string() + " is named after several images";
            }
        }
    }
    if (scribbles && candidates.empty()) {
        throw Error("no " + kind + " in " + scribbles->string() + " are named like an image in " +
                    images.string());
    }
    std::map<std::string, std::size_t> places;
    for (const std::filesystem::path& image : pictures) {
        if (const auto [place, isNew] = places.try_emplace(io::stemOf(image), pairing.pairs.size()); !isNew) {
            Pair& twin = pairing.pairs[place->second];
            twin.problem = twin.image.string() + " and " + image.string() + " have the same stem";
            continue;
        }
        Pair& pair = pairing.pairs.emplace_back(Pair{image, {}, {}});
        if (const std::map<int, Paths>& fitting = candidates[io::stemOf(image)]; !fitting.empty()) {
            const Paths& nearest = fitting.begin()->second;
            pair.scribbles = nearest[0];
            pair.problem = nearest.size() > 1 ? nearest[0].string() + " and " + nearest[1].string() +
                                                    " are both named after it"
                                              : problems[nearest[0]];
        }
    }
    return pairing;
}

std::vector<std::string> notesOnLeftOut(const Pairing& pairing) {
    std::vector<std::string> notes;
    for (const std::filesystem::path& stray : pairing.strays) {
        notes.push_back(stray.string() + " is left out, since no image is named like it");
    }
    std::map<std::string, Paths> byExtension;
    for (const std::filesystem::path& file : pairing.others) {
        byExtension[io::extensionOf(file)].push_back(file);
    }
    for (const auto& [extension, files] : byExtension) {
        notes.push_back(
            files[0].string() +
            (files.size() > 1 ? " and " + std::to_string(files.size() - 1) + " more like it are" : " is") +
            " left out, as no image or as another form of one");
    }
    return notes;
}

} // namespace daub
