#include "app/dataset.h"

#include "app/pairing.h"
#include "engine/io/export/outputs.h"
#include "engine/io/export/solved_item.h"
#include "engine/io/png.h"
#include "engine/io/project/project_images.h"

#include <algorithm>

namespace daub::app {
namespace {

constexpr std::string_view imagesName = "images";
constexpr std::string_view scribblesName = "scribbles";
constexpr std::string_view truthName = "truth";
constexpr std::array datasetFolders{imagesName, scribblesName, truthName};

/// A file that cannot be read is a photo of its own, and fails in its turn.
std::string photoIn(const DatasetCase& entry) {
    try {
        return io::contentHash(io::readBytes(entry.files.image));
    } catch (const Error&) {
        return entry.name;
    }
}

/// Such labels usually mean that the two files number them differently.
std::string noteOnUnscored(const Scribbles& scribbles, std::span<const LabelId> scored) {
    std::string note;
    for (const LabelId id : scribbles.labels()) {
        if (std::ranges::count(scored, id) == 0) {
            note += (note.empty() ? "painted but not in the truth: " : ", ") + std::to_string(id);
        }
    }
    return note;
}

} // namespace

std::vector<DatasetCase> listDataset(const std::filesystem::path& dataset,
                                     const std::filesystem::path& scribbleFolder, io::InputFiles& inputs) {
    const std::filesystem::path images = dataset / imagesName;
    std::map<std::string, DatasetCase> byName;
    const auto pairWith = [&](const std::filesystem::path& folder, const std::string& kind, auto fileOf) {
        const Pairing pairing = pairByStem(images, folder, kind);
        for (const auto& [image, partner, problem] : pairing.pairs) {
            const std::string name = image.stem().string();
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
            DatasetCase& entry = byName[stray.stem().string()];
            entry.files.image = images / stray.stem();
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

std::vector<DatasetCase> halfOf(std::vector<DatasetCase> cases, Half half) {
    std::map<std::string, std::size_t> numbers;
    std::vector<DatasetCase> chosen;
    for (DatasetCase& entry : cases) {
        const std::size_t number = numbers.try_emplace(photoIn(entry), numbers.size()).first->second;
        if ((number % 2 == 0) == (half == Half::First)) {
            chosen.push_back(std::move(entry));
        }
    }
    return chosen;
}

DatasetInput loadDatasetCase(const DatasetCase& entry, const CaseRecipe& recipe) {
    if (!entry.problem.empty()) {
        throw Error(entry.problem);
    }
    CaseInput input = loadCase(entry.files, recipe, recipe.labels());
    LabelMap truth = io::readLabelMap(entry.truth, input.labels);
    if (truth.size() != input.image->size()) {
        throw Error("the sizes differ: " + entry.truth.string() + " is " + describe(truth.size()) +
                    " but the image is " + describe(input.image->size()));
    }
    const std::vector<LabelId> scored = Scribbles(truth).labels();
    if (scored.empty()) {
        throw Error("there is no label in " + entry.truth.string() + ": every pixel is 0");
    }
    input.note = io::joinNotes({input.note, noteOnUnscored(input.scribbles, scored)});
    return {std::move(input), std::move(truth)};
}

DatasetWriter::DatasetWriter(std::filesystem::path folder, const io::InputFiles& inputs)
    : mFolder(std::move(folder)), mInputs(inputs) {
    for (const std::string_view name : datasetFolders) {
        inputs.requireNoneIs(mFolder / name);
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

} // namespace daub::app
