#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/contact_sheet.h"
#include "app/cli/model_options.h"
#include "app/cli/score_table.h"
#include "app/cli/tally.h"
#include "engine/io/files/outputs.h"
#include "engine/workspace/batch/report.h"
#include "engine/workspace/evaluation/cut_out.h"
#include "engine/workspace/evaluation/dataset.h"
#include "engine/workspace/overlapped.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace daub::app {
namespace {

struct EvaluateOptions {
    std::filesystem::path dataset;
    std::string scribbles = "scribbles";
    std::optional<std::string> half;
    int every = 1;
    bool cutOuts = false;
    int corrections = 0;
    std::string place = "largest";
    OptionalPath report;
    OptionalPath sheet;
    int worst = 8;
    OptionalPath savedCases;
    ModelOptions model;
};

struct EvaluatedCase {
    LabelMap truth;
    LabelStore givenStrokes;
    CaseResult first;
    Evaluation evaluation;
    LabelStore lastStrokes;
    LabelMap lastResult;
};

std::vector<DatasetCase> chosenCases(const EvaluateOptions& options, bool scoresObjects,
                                     io::InputFiles& inputs) {
    std::vector<DatasetCase> cases = listDataset(options.dataset, options.scribbles, inputs);
    if (options.half) {
        cases = halfOf(std::move(cases), options.half == "first" ? Half::First : Half::Second);
    }
    if (std::ranges::none_of(cases, &DatasetCase::hasImage)) {
        throw Error("there is no second half: " + options.dataset.string() + " has only one photo");
    }
    int number = 0;
    std::erase_if(cases,
                  [&](const DatasetCase& entry) { return entry.hasImage && number++ % options.every != 0; });
    if (scoresObjects) {
        addInstances(cases, options.dataset, inputs);
    }
    return cases;
}

void requireSeparateOutputs(const EvaluateOptions& options, const io::InputFiles& inputs) {
    for (const OptionalPath& file : {options.report, options.sheet}) {
        if (file) {
            inputs.requireNoneIs(*file);
            requireOutsideCases(*file, options.dataset, options.scribbles);
        }
    }
    if (!options.sheet) {
        return;
    }
    if (io::extensionOf(*options.sheet) != ".png") {
        throw Error("--sheet writes a .png, not " + options.sheet->string());
    }
    if (options.report) {
        requireSeparateReport(*options.report, *options.sheet, inputs, "sheet");
    }
}

DatasetInput asCutOut(DatasetInput loaded) {
    CutOut cutOut = cutOutOf(loaded.truth, loaded.input.scribbles.toMap());
    loaded.truth = std::move(cutOut.truth);
    loaded.input.scribbles = LabelStore(cutOut.strokes);
    return loaded;
}

EvaluatedCase evaluateCase(Workspace& workspace, const DatasetCase& entry, DatasetInput loaded,
                           const CaseRecipe& recipe, const EvaluateOptions& options) {
    const bool isVolume = loaded.input.loaded.volume != nullptr;
    if (isVolume && (options.corrections > 0 || options.sheet || options.savedCases || options.cutOuts ||
                     !loaded.instances.empty())) {
        throw Error(
            "a volume is only scored: corrections, cut-outs, objects, sheets and saved cases take pictures");
    }
    EvaluatedCase done;
    done.truth = std::move(loaded.truth);
    done.givenStrokes = loaded.input.scribbles;
    const bool scoresObjects = !loaded.instances.empty();
    const LabelId background =
        options.model.objects().backgroundAmong(loaded.input.labels, loaded.input.background);
    done.first =
        solveCase(workspace, entry.files, std::move(loaded.input), recipe, {{}, scoresObjects, background});
    done.evaluation = {score(done.truth, done.first.item.labels), done.first.seconds};
    if (isVolume) {
        return done;
    }
    if (scoresObjects) {
        const ObjectSettings& settings = recipe.parameters.objects;
        Objects& found = *done.first.item.objects;
        std::erase_if(found, [&](const Object& object) {
            return !settings.split[object.label] || !settings.filter.accepts(object, done.truth.size());
        });
        done.evaluation.objects = scoreObjects(loaded.instances, found);
    }
    done.lastStrokes = done.first.scribbles;
    const StrokePlacement placement = options.place == "doubt"    ? StrokePlacement::Doubt
                                      : options.place == "random" ? StrokePlacement::Random
                                                                  : StrokePlacement::LargestError;
    // Seeded by name, a case gets the same strokes whichever others are chosen.
    const io::Bytes name(entry.name.begin(), entry.name.end());
    std::seed_seq seed(name.begin(), name.end());
    done.evaluation.corrections = correct(workspace.segmenter(), recipe.backends, done.lastStrokes,
                                          done.truth, options.corrections, placement, std::mt19937_64(seed));
    done.lastResult = workspace.segmenter().labels();
    return done;
}

nlohmann::ordered_json settingsAsJson(const EvaluateOptions& options) {
    return {{"dataset", options.dataset.string()},
            {"scribbles", options.scribbles},
            {"half", options.half.value_or("both")},
            {"every", options.every},
            {"cut-outs", options.cutOuts},
            {"corrections", options.corrections},
            {"place", options.place}};
}

int evaluate(const EvaluateOptions& options) {
    const CaseRecipe recipe = options.model.recipe();
    io::InputFiles inputs = recipe.inputs();
    const std::vector<DatasetCase> cases =
        chosenCases(options, recipe.parameters.objects.split.any() && !options.cutOuts, inputs);
    requireSeparateOutputs(options, inputs);
    std::optional<DatasetWriter> writer;
    if (options.savedCases) {
        writer.emplace(*options.savedCases, inputs);
    }
    for (const OptionalPath& file : {options.report, options.sheet}) {
        if (file && writer) {
            writer->requireApart(*file);
        }
        if (file) {
            io::requireWritable(*file);
        }
    }
    say("Using " + describeBackend(recipe.backends));

    const std::unique_ptr<Workspace> workspace = recipe.makeWorkspace();
    Report report(recipe);
    Tally tally(cases.size());
    ContactSheet sheet(options.worst);
    std::vector<std::string> names;
    std::vector<Evaluation> evaluations;
    runOverlapped(
        cases.size(),
        [&](std::size_t index) {
            DatasetInput loaded = loadDatasetCase(cases[index], recipe);
            return options.cutOuts && !loaded.input.loaded.volume ? asCutOut(std::move(loaded))
                                                                  : std::move(loaded);
        },
        [&](std::size_t index, DatasetInput loaded) {
            return evaluateCase(*workspace, cases[index], std::move(loaded), recipe, options);
        },
        [&](std::size_t index, EvaluatedCase done) {
            if (writer) {
                writer->add(cases[index], done.givenStrokes.toMap(), done.truth);
            }
            return done;
        },
        [&](std::size_t index, const std::variant<EvaluatedCase, Failure>& outcome) {
            const DatasetCase& entry = cases[index];
            if (const auto* failure = std::get_if<Failure>(&outcome)) {
                report.addFailure(entry.files, failure->cause);
                tally.add(entry.files.image, ExportOutcome::Kind::Failed, failure->cause);
                return true;
            }
            const auto& done = std::get<EvaluatedCase>(outcome);
            names.push_back(entry.name);
            evaluations.push_back(done.evaluation);
            report.add(entry.files, done.first);
            report.addScores(entry.truth, done.evaluation);
            if (options.sheet) {
                sheet.add(entry.name, done.evaluation.last(), *done.first.item.image, done.lastStrokes,
                          done.truth, done.lastResult);
            }
            tally.add(entry.files.image, ExportOutcome::Kind::Written, summarise(done.first, {}));
            return true;
        });

    const Overall overall = overallOf(evaluations, options.corrections);
    io::exports::Outputs files(inputs);
    if (overall.cases > 0) {
        std::cout << scoreTable(names, evaluations, overall) << std::flush;
        if (options.sheet) {
            files.add(*options.sheet, [&] { return sheet.png(); });
        }
    }
    if (options.report) {
        report.addOverall(settingsAsJson(options), overall);
        files.add(*options.report, [&] { return report.ofBatch(); });
    }
    files.commit();
    tally.requireNoFailure();
    return EXIT_SUCCESS;
}

CLI::Option* addCountOption(CLI::App& command, const std::string& flag, int& count, int least, int most,
                            const std::string& help) {
    return addOption(command, flag, "N", count, help)
        ->check(CLI::Range(least, most).description(""))
        ->capture_default_str();
}

} // namespace

Command addEvaluateCommand(CLI::App& program) {
    const auto options = std::make_shared<EvaluateOptions>();
    CLI::App* command =
        program.add_subcommand("evaluate", "Score the results for images whose truth is known.");
    addOption(*command, "DATASET", "", options->dataset,
              "A folder with images/, truth/ and scribbles, paired by stem.")
        ->required();
    addOption(*command, "--scribbles", "NAME", options->scribbles, "Which of its folders has the strokes.")
        ->capture_default_str();
    command->add_option("--half", options->half, "Take every other photo, with all its cases.")
        ->check(CLI::IsMember({"first", "second"}));
    addCountOption(*command, "--every", options->every, 1, std::numeric_limits<int>::max(),
                   "Take every Nth case.");
    command->add_flag("--cut-outs", options->cutOuts,
                      "Reduce each case to an object with one stroke and a background with three.");
    CLI::Option* corrections = addCountOption(*command, "--corrections", options->corrections, 0, 1000,
                                              "Let a simulated user add this many short strokes.");
    command
        ->add_option("--place", options->place,
                     "Where they go: the largest wrong region, the most doubtful one, or anywhere.")
        ->check(CLI::IsMember({"largest", "doubt", "random"}))
        ->capture_default_str()
        ->needs(corrections);
    addOption(*command, "--report", "R.json", options->report,
              "Also write each case's figures and their means.");
    CLI::Option* sheet =
        addOption(*command, "--sheet", "SHEET.png", options->sheet, "Also draw the worst cases.");
    addCountOption(*command, "--worst", options->worst, 1, ContactSheet::mostCases,
                   "How many the sheet shows.")
        ->needs(sheet);
    addOption(*command, "--save-cases", "DIR", options->savedCases,
              "Also write the chosen cases as a dataset.")
        ->check([](const std::string& name) { return name.empty() ? "the folder's name is empty" : ""; });
    options->model.addTo(*command, ModelOptions::Use::Headless);
    command->footer(examples({{"Score each case, and draw the worst", "evaluate dataset --sheet worst.png"},
                              {"Let a simulated user correct the results",
                               "evaluate dataset --corrections 3 --report scores.json"}}));
    return {command, [options] { return evaluate(*options); }};
}

} // namespace daub::app
