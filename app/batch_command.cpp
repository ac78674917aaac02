#include "app/commands.h"
#include "app/console.h"
#include "app/examples.h"
#include "app/export_flags.h"
#include "app/output_checks.h"
#include "app/pairing.h"
#include "app/report.h"
#include "app/tally.h"
#include "engine/io/content_hash.h"
#include "engine/io/export/folder_export.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"
#include "engine/io/overlapped.h"
#include "engine/io/text.h"

#include <CLI/CLI.hpp>

namespace daub::app {
namespace {

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;
};

struct BatchOptions {
    std::filesystem::path images;
    OptionalPath scribbles;
    OptionalPath project;
    std::filesystem::path folder;
    OptionalPath report;
    std::optional<int> page;
    Shard shard;
    bool resume = false;
    ModelOptions model;
    ExportFlags output;
};

struct BatchCase {
    CaseFiles files;
    int number;          ///< Among the images of all shards, from 1.
    int page;            ///< As the job has it.
    std::string problem; ///< Why it cannot be run, if pairing its files already shows that.
};

/// Shards count from 0 to N - 1 or from 1 to N, whichever the scheduler does: N is the same as 0.
Shard parseShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    const auto index = io::parseNumber<std::size_t>(text.substr(0, slash));
    const std::size_t count =
        slash == std::string::npos ? 0 : io::parseNumber<std::size_t>(text.substr(slash + 1)).value_or(0);
    if (!index || count == 0 || *index > count) {
        throw Error("--shard takes I/N with I from 0 to N - 1 or from 1 to N, not \"" + text + "\"");
    }
    return {*index % count, count};
}

/// Opens the file only if that matters. One without such a page fails in its turn.
int pageToUse(const CaseFiles& files, const CaseRecipe& recipe) try {
    const int ofStack = pageOf(files, recipe, 2);
    return files.page || ofStack == 0 ? ofStack
                                      : pageOf(files, recipe, io::parseFile(files.image, io::countPages));
} catch (const Error&) {
    return 0;
}

io::FolderJob jobOf(const BatchOptions& options, std::span<const Pair> pairs, const CaseRecipe& recipe) {
    // To resume is to say that the folder holds this very job, in whatever state.
    io::FolderJob job{.replacing = options.resume ? io::FolderJob::Replacing::OtherFormats
                                                  : io::FolderJob::Replacing::OwnResults};
    for (const Pair& pair : pairs) {
        job.images.push_back({pair.image.stem().string(), absolute(pair.image),
                              pageToUse({pair.image, {}, {}, options.page}, recipe)});
    }
    return job;
}

io::Provenance provenanceOf(const BatchCase& next, const std::string& fingerprint) {
    const CaseFiles& files = next.files;
    return {next.page, io::hashOfFile(files.image),
            io::contentHash(io::bytesOf(fingerprint + (files.page ? " page " : " ") +
                                        io::hashOfFile(files.scribbles) + files.image.filename().string()))};
}

std::vector<BatchCase> casesOfShard(const BatchOptions& options, std::span<const Pair> pairs,
                                    const io::FolderJob& job, const io::FolderExport& target) {
    std::vector<BatchCase> cases;
    for (std::size_t index = options.shard.index; index < pairs.size(); index += options.shard.count) {
        const auto& [image, scribbles, problem] = pairs[index];
        const std::string stem = image.stem().string();
        const bool unpaired = problem.empty() && scribbles.empty() && !options.project;
        cases.push_back({{image, scribbles, target.fileFor(stem), options.page},
                         static_cast<int>(index) + 1,
                         job.images[index].page,
                         unpaired
                             ? "there is no " + (options.scribbles.value_or("") / (stem + ".png")).string()
                             : problem});
    }
    return cases;
}

void solveAll(std::span<const BatchCase> cases, const CaseRecipe& recipe, const io::ExportFormat& format,
              const std::vector<LabelInfo>& labels, io::FolderExport& target, Report& report, Tally& tally) {
    using Written = std::pair<CaseResult, io::ExportNotes>;
    Segmenter segmenter(recipe.backends);
    const std::string fingerprint = recipe.fingerprint();
    io::runOverlapped(
        cases.size(),
        [&](std::size_t index) {
            if (!cases[index].problem.empty()) {
                throw Error(cases[index].problem);
            }
            // First, so that a file which changes meanwhile cannot pass for the one that was used.
            io::Provenance provenance = provenanceOf(cases[index], fingerprint);
            return std::pair(std::move(provenance), loadCase(cases[index].files, recipe, labels));
        },
        [&](std::size_t index, std::pair<io::Provenance, CaseInput> loaded) {
            CaseResult result =
                solveCase(segmenter, cases[index].files, std::move(loaded.second), recipe, format);
            result.item.provenance = std::move(loaded.first);
            return result;
        },
        [&](std::size_t index, CaseResult result) {
            result.item.number = cases[index].number;
            io::ExportNotes notes = target.add(result.item);
            return Written{std::move(result), std::move(notes)};
        },
        [&](std::size_t index, const std::variant<Written, io::Failure>& outcome) {
            const CaseFiles& files = cases[index].files;
            if (const auto* written = std::get_if<Written>(&outcome)) {
                report.add(files, written->first);
                tally.written(files.image, summarise(written->first, written->second));
            } else {
                report.addFailure(files, std::get<io::Failure>(outcome).cause);
                tally.failed(files.image, std::get<io::Failure>(outcome).cause);
            }
            return true;
        });
}

int batch(const BatchOptions& options) {
    const io::ExportFormat& format = options.output.folderFormat();
    const Pairing pairing = pairByName(options.images, options.scribbles);
    io::requireDifferentFiles(options.folder, options.images);
    io::requireDifferentFiles(options.folder, options.scribbles.value_or(""));
    const CaseRecipe recipe(options.model, options.project, options.images);
    io::InputFiles inputs = recipe.inputs();
    inputs.add(options.images);
    for (const std::filesystem::path& file : pairing.files) {
        inputs.add(file);
    }
    // Every shard reads all scribbles first, so that all agree on the classes and on the ids of colours.
    const io::FolderJob job = jobOf(options, pairing.pairs, recipe);
    const auto [labels, background] = io::labelsOfFiles(
        pairing.scribbleFiles(), withMissing(recipe.labels(), io::labelsLeftIn(options.folder, format, job)));
    io::FolderExport target(
        options.folder, format,
        options.output.options(labels, background != unpainted ? background : recipe.background()), inputs,
        job);
    std::vector<BatchCase> cases = casesOfShard(options, pairing.pairs, job, target);
    if (options.report) {
        for (const Pair& pair : pairing.pairs) {
            requireSeparateReport(*options.report, target.fileFor(pair.image.stem().string()), inputs);
        }
        for (const std::filesystem::path& file : target.commonFiles()) {
            requireSeparateReport(*options.report, file, inputs);
        }
        requireWritable(*options.report);
    }
    say("Using " + describeBackend(recipe.backends));
    sayWhatIsLeftOut(pairing);

    Report report(recipe);
    Tally tally(cases.size());
    std::erase_if(cases, [&, fingerprint = recipe.fingerprint()](const BatchCase& next) {
        const bool done = options.resume && next.problem.empty() &&
                          target.resume(next.files.image.stem().string(), provenanceOf(next, fingerprint));
        if (done) {
            report.addSkipped(next.files);
            tally.skipped(next.files.image, "it is already there");
        }
        return done;
    });
    solveAll(cases, recipe, format, labels, target, report, tally);
    for (const std::string& note : target.finish()) {
        say(note);
    }
    if (options.report) {
        io::PendingFile(*options.report, report.ofBatch()).commit();
    }
    tally.conclude();
    return EXIT_SUCCESS;
}

} // namespace

Command addBatchCommand(CLI::App& program) {
    const auto options = std::make_shared<BatchOptions>();
    CLI::App* command = program.add_subcommand("batch", "Segment a folder of images, without a window.");
    command->add_option("IMAGE_DIR", options->images, "The images.")->type_name("")->required();
    command
        ->add_option("--scribbles", options->scribbles,
                     "Their strokes, as STEM.png or STEM_mask.png for each.")
        ->type_name("DIR");
    command->add_option("-o,--output", options->folder, "Where to write the results; created if missing.")
        ->type_name("OUT_DIR")
        ->required();
    command
        ->add_option_function<std::string>(
            "--shard", [&shard = options->shard](const std::string& text) { shard = parseShard(text); },
            "Take every Nth image. I runs from 0 to N - 1, or from 1 to N.")
        ->type_name("I/N");
    command->add_flag("--resume", options->resume,
                      "Skip the images whose results were made from the same inputs.");
    addPageOption(*command, options->page);
    command->add_option("--report", options->report, "Also write each image's figures, or why it failed.")
        ->type_name("R.json");
    options->model.addTo(*command, ModelOptions::Use::Headless);
    addModelOption(*command, options->project);
    options->output.addTo(*command, ExportFlags::Target::Folder);
    command->footer(
        examples({{"Each image by its own strokes", "batch images --scribbles scribbles -o labels"},
                  {"Paint once and apply to many, as a COCO dataset",
                   "batch images --model work.daub --format coco -o coco"},
                  {"The first of four shares, keeping what is done",
                   "batch images --model work.daub -o labels --shard 1/4 --resume"}}));
    return {command, [options] { return batch(*options); }};
}

} // namespace daub::app
