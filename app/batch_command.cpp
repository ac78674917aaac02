#include "app/commands.h"
#include "app/console.h"
#include "app/model_options.h"
#include "app/report.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"

#include <CLI/CLI.hpp>

#include <future>

namespace daub::app {
namespace {

namespace fs = std::filesystem;

struct BatchOptions {
    CaseFiles folders;
    std::optional<fs::path> report;
    ModelOptions model;
};

struct BatchCase {
    CaseFiles files;
    std::string problem; ///< Why it cannot be run, if pairing its files already shows that.
};

using FilesByStem = std::map<std::string, std::vector<fs::path>>;

FilesByStem imagesIn(const fs::path& folder) {
    std::error_code problem;
    const fs::directory_iterator entries(folder, problem);
    if (problem) {
        throw Error("cannot list " + folder.string() + ": " + problem.message());
    }
    FilesByStem found;
    for (const fs::directory_entry& entry : entries) {
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (!hidden && io::hasImageExtension(entry.path()) && !entry.is_directory(problem)) {
            found[entry.path().stem().string()].push_back(entry.path());
        }
    }
    for (auto& [stem, paths] : found) {
        std::ranges::sort(paths);
    }
    return found;
}

std::vector<BatchCase> pairByStem(const CaseFiles& folders) {
    const FilesByStem images = imagesIn(folders.image);
    FilesByStem scribbles = imagesIn(folders.scribbles);
    if (images.empty()) {
        throw Error("there are no images in " + folders.image.string());
    }
    if (std::ranges::none_of(images, [&](const auto& entry) { return scribbles.contains(entry.first); })) {
        throw Error("no scribbles in " + folders.scribbles.string() + " are named like an image in " +
                    folders.image.string());
    }
    std::vector<BatchCase> cases;
    for (const auto& [stem, paths] : images) {
        const std::vector<fs::path>& strokes = scribbles[stem];
        const auto ambiguous = [](const std::vector<fs::path>& both) {
            return both[0].string() + " and " + both[1].string() + " have the same stem";
        };
        cases.push_back(
            {{paths[0], strokes.empty() ? fs::path() : strokes[0], folders.output / (stem + ".png")},
             paths.size() > 1     ? ambiguous(paths)
             : strokes.size() > 1 ? ambiguous(strokes)
             : strokes.empty()    ? "there is no " + (folders.scribbles / (stem + ".png")).string()
                                  : ""});
    }
    return cases;
}

void prepareDestinations(const BatchOptions& options, std::span<const BatchCase> cases) {
    const fs::path& folder = options.folders.output;
    requireNotAnInput(folder, options.folders);
    for (std::size_t index = 0; options.report && index < cases.size(); ++index) {
        requireSeparateReport(*options.report, cases[index].files);
    }
    options.model.filterChoices().banks.requireNoneIs(options.report.value_or(""));
    std::error_code problem;
    fs::create_directories(folder, problem);
    if (problem) {
        throw Error("cannot create " + folder.string() + ": " + problem.message());
    }
    if (options.report) {
        // Better to learn now than after the last image that it cannot be written.
        const io::PendingFile trial(*options.report, {});
    }
}

std::future<CaseInput> startLoading(const BatchCase& next, const FilterChoices& filters) {
    return std::async(std::launch::async, [&next, &filters] {
        if (!next.problem.empty()) {
            throw Error(next.problem);
        }
        return loadCase(next.files, filters);
    });
}

int batch(const BatchOptions& options) {
    const Parameters parameters = options.model.parameters();
    const std::vector<BatchCase> cases = pairByStem(options.folders);
    const CaseRecipe recipe{parameters, options.model.filterChoices(), options.model.backends()};
    prepareDestinations(options, cases);
    Segmenter segmenter(recipe.backends);
    say("Using " + describeBackend(recipe.backends));

    Report report(recipe);
    std::size_t failures = 0;
    std::future<CaseInput> loading = startLoading(cases.front(), recipe.filters);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const CaseFiles& files = cases[index].files;
        const std::string heading = "[" + std::to_string(index + 1) + "/" + std::to_string(cases.size()) +
                                    "] " + files.image.filename().string() + ": ";
        std::future<CaseInput> loaded = std::move(loading);
        loaded.wait();
        loading = index + 1 < cases.size() ? startLoading(cases[index + 1], recipe.filters)
                                           : std::future<CaseInput>();
        try {
            const CaseResult result = solveCase(segmenter, loaded.get(), recipe);
            io::writeLabelMap(files.output, result.labels);
            if (options.report) {
                report.add(files, result);
            }
            say(heading + summarise(result));
        } catch (const std::exception& error) {
            ++failures;
            report.addFailure(files, causeOf(error));
            say(heading + "failed: " + causeOf(error));
        }
    }
    if (options.report) {
        io::PendingFile(*options.report, report.ofBatch()).commit();
    }
    if (failures > 0) {
        throw Error(std::to_string(failures) + " of " + std::to_string(cases.size()) + " images failed");
    }
    return EXIT_SUCCESS;
}

} // namespace

Command addBatchCommand(CLI::App& program) {
    const auto options = std::make_shared<BatchOptions>();
    CLI::App* command = program.add_subcommand("batch", "Segment a folder of images, without a window.");
    command->add_option("IMAGE_DIR", options->folders.image, "The images.")->type_name("")->required();
    command->add_option("--scribbles", options->folders.scribbles, "Their strokes, as STEM.png for each.")
        ->type_name("DIR")
        ->required();
    command
        ->add_option("-o,--output", options->folders.output, "Where to write STEM.png; created if missing.")
        ->type_name("OUT_DIR")
        ->required();
    command->add_option("--report", options->report, "Also write each image's figures, or why it failed.")
        ->type_name("R.json");
    options->model.addTo(*command, ModelOptions::Use::Headless);
    return {command, [options] { return batch(*options); }};
}

} // namespace daub::app
