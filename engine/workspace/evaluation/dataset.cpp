#include "engine/workspace/evaluation/dataset.h"

#include "engine/base/wording.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/files/content_hash.h"
#include "engine/io/files/outputs.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/images/png.h"
#include "engine/io/images/size_limits.h"
#include "engine/io/project/stroke_files.h"
#include "engine/workspace/batch/pairing.h"
#include "engine/workspace/evaluation/object_score.h"
#include "engine/workspace/evaluation/score.h"
#include "engine/workspace/evaluation/truth_meanings.h"

#include <algorithm>

namespace daub {
namespace {

constexpr std::string_view imagesName = "images";
constexpr std::string_view scribblesName = "scribbles";
constexpr std::string_view truthName = "truth";
constexpr std::array datasetFolders{imagesName, scribblesName, truthName};

/// A file that cannot be read is a photo of its own, and fails in its turn.
std::string photoIn(const DatasetCase& entry) {
    const std::string hash = io::sampledHash(entry.files.image);
    return hash.empty() ? entry.name : hash;
}

/// Such labels usually mean that the two files number them differently.
std::string noteOnUnscored(const LabelStore& scribbles, std::span<const LabelId> scored) {
    std::string note;
    for (const LabelId id : scribbles.labels()) {
        if (std::ranges::count(scored, id) == 0) {
            note += (note.empty() ? "painted but not in the truth: " : ", ") + std::to_string(id);
        }
    }
    return note;
}

bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return path.has_relative_path() &&
           (io::isSameFile(path, folder) || liesWithin(path.parent_path(), folder));
}

} // namespace

std::vector<DatasetCase> listDataset(const std::filesystem::path& dataset,
                                     const std::filesystem::path& scribbleFolder, io::InputFiles& inputs) {
    const std::filesystem::path images = dataset / imagesName;
    std::map<std::string, DatasetCase> byName;
    const auto pairWith = [&](const std::filesystem::path& folder, const std::string& kind, auto fileOf) {
        const Pairing pairing = pairByName(images, folder, kind);
        for (const auto& [image, partner, problem] : pairing.pairs) {
            const std::string name = io::stemOf(image);
            DatasetCase& entry = byName[name];
            entry.files.image = image;
            fileOf(entry) = partner;
            if (entry.problem.empty()) {
                entry.problem = problem.empty() && partner.empty()
                                    ? "there is no " + (folder / (name + ".png")).string()
                                    : problem;
            }
        }
        for (const std::filesystem::path& stray : pairing.strays) {
            DatasetCase& entry = byName[io::stemOf(stray)];
            entry.files.image = images / io::stemOf(stray);
            entry.hasImage = false;
            entry.problem = "there is no image in " + images.string() + " for " + stray.string();
        }
        inputs.add(folder);
        for (const std::filesystem::path& file : pairing.files) {
            inputs.add(file);
        }
    };
    inputs.add(images);
    pairWith(
        dataset / scribbleFolder, "scribbles",
        [](DatasetCase & entry) -> auto& { return entry.files.scribbles; });
    pairWith(
        dataset / truthName, "label maps", [](DatasetCase & entry) -> auto& { return entry.truth; });

    std::vector<DatasetCase> cases;
    for (auto& [name, entry] : byName) {
        entry.name = name;
        cases.push_back(std::move(entry));
    }
    return cases;
}

void addInstances(std::span<DatasetCase> cases, const std::filesystem::path& dataset,
                  io::InputFiles& inputs) {
    const std::filesystem::path folder = dataset / "instances";
    for (const Pair& pair : is_directory(folder)
                                ? pairByName(dataset / imagesName, folder, "maps of objects").pairs
                                : std::vector<Pair>()) {
        if (const auto entry = std::ranges::find(cases, io::stemOf(pair.image), &DatasetCase::name);
            entry != cases.end()) {
            entry->instances = pair.scribbles.empty() ? folder / (entry->name + ".png") : pair.scribbles;
            entry->problem = entry->problem.empty() ? pair.problem : entry->problem;
            inputs.add(entry->instances);
        }
    }
}

void requireOutsideCases(const std::filesystem::path& file, const std::filesystem::path& dataset,
                         const std::filesystem::path& scribbleFolder) {
    const std::filesystem::path named = std::filesystem::current_path() / file;
    // The two differ if the file is a link.
    for (const auto& parent :
         {weakly_canonical(named.parent_path()), weakly_canonical(named).parent_path()}) {
        bool inside = io::isSameFile(parent, dataset / scribbleFolder);
        for (const auto& entry : std::filesystem::directory_iterator(dataset)) {
            inside = inside || liesWithin(parent, entry.path());
        }
        if (inside) {
            throw Error(file.string() + " cannot lie in a subfolder of the dataset " + dataset.string());
        }
    }
}

std::vector<DatasetCase> halfOf(std::vector<DatasetCase> cases, Half half) {
    std::map<std::string, std::size_t> numbers;
    const auto numberOf = [&numbers](const DatasetCase& entry) {
        return numbers.try_emplace(photoIn(entry), numbers.size()).first->second;
    };
    std::erase_if(cases, [&](const DatasetCase& entry) {
        return entry.hasImage && (numberOf(entry) % 2 == 0) != (half == Half::First);
    });
    return cases;
}

DatasetInput loadDatasetCase(const DatasetCase& entry, const CaseRecipe& recipe) {
    if (!entry.problem.empty()) {
        throw Error(entry.problem);
    }
    CaseInput input = loadCase(entry.files, recipe, recipe.labels());
    const io::Strokes read = io::readStrokes(entry.truth, input.loaded, input.labels);
    io::requireRoomFor(read.ids.size().width, read.ids.size().height, read.ids.depth());
    io::ScribbleFile truth{.ids = read.ids.toMap(), .note = read.note};
    requireLabelIn(truth.ids, entry.truth.string());
    const TruthMeanings meanings = meaningsOf(truth.ids, input.scribbles.toMap());
    if (!meanings.problem.empty()) {
        throw Error("cannot score against " + entry.truth.string() + ": " + meanings.problem);
    }
    meanings.applyTo(truth.ids);
    const std::string reading = joinNotes({truth.note, meanings.note});
    input.note = joinNotes({input.note, reading.empty() ? "" : "in the truth, " + reading,
                            noteOnUnscored(input.scribbles, LabelStore(truth.ids).labels())});
    const Size size = truth.ids.size();
    return {std::move(input), std::move(truth.ids),
            entry.instances.empty() ? Raster<ObjectId>() : readObjectIds(entry.instances, size)};
}

DatasetWriter::DatasetWriter(std::filesystem::path folder, const io::InputFiles& inputs)
    : mFolder(std::move(folder)), mInputs(inputs) {
    for (const std::string_view name : datasetFolders) {
        const std::filesystem::path part = mFolder / name;
        inputs.requireNoneIs(part);
        if (is_directory(part) && !std::filesystem::is_empty(part)) {
            throw Error(part.string() + " already has files; save the cases in a new folder");
        }
    }
    for (const std::string_view name : datasetFolders) {
        io::exports::createFolder(mFolder / name);
    }
}

void DatasetWriter::requireApart(const std::filesystem::path& file) const {
    for (const std::string_view name : datasetFolders) {
        if (io::isSameFile(absolute(file).parent_path(), mFolder / name)) {
            throw Error(file.string() + " cannot lie among the saved cases");
        }
    }
}

void DatasetWriter::add(const DatasetCase& entry, const LabelMap& strokes, const LabelMap& truth) const {
    io::exports::Outputs files(mInputs);
    files.add(mFolder / imagesName / entry.files.image.filename(),
              [&] { return io::readBytes(entry.files.image); });
    files.add(mFolder / scribblesName / (entry.name + ".png"), [&] { return io::encodeLabelPng(strokes); });
    files.add(mFolder / truthName / (entry.name + ".png"), [&] { return io::encodeLabelPng(truth); });
    files.commit();
}

} // namespace daub
