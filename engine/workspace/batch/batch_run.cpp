#include "engine/workspace/batch/batch_run.h"

#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/arrays/whole_or_page.h"
#include "engine/io/files/text.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/image_folder.h"
#include "engine/workspace/overlapped.h"

namespace daub {
namespace {

/// Opens the file only if that matters. One without such a page fails in its turn.
int pageToUse(const CaseFiles& files, const CaseRecipe& recipe) try {
    const int ofStack = pageOf(files, recipe, 2);
    return files.page || ofStack == 0
               ? ofStack
               : pageOf(files, recipe, io::parseFile(files.image, [](io::ByteView file) {
                            return io::ImageFile(file).pages();
                        }));
} catch (const Error&) {
    return 0;
}

io::FolderJob jobOf(const BatchRequest& request, std::span<const Pair> pairs, const CaseRecipe& recipe) {
    // To resume is to say that the folder holds this very job, in whatever state.
    io::FolderJob job{.replacing = request.resume ? io::FolderJob::Replacing::OtherFormats
                                                  : io::FolderJob::Replacing::OwnResults};
    for (const Pair& pair : pairs) {
        job.images.push_back({io::stemOf(pair.image), absolute(pair.image),
                              pageToUse({pair.image, {}, {}, request.page}, recipe)});
    }
    return job;
}

} // namespace

BatchRun::BatchRun(const BatchRequest& request, const Pairing& pairing, const CaseRecipe& recipe,
                   const io::ExportFormat& format, const OptionsFor& optionsFor)
    : mRequest(request), mRecipe(recipe), mFormat(format) {
    io::InputFiles inputs = recipe.inputs();
    inputs.add(request.images);
    for (const std::filesystem::path& file : pairing.files) {
        inputs.add(file);
    }
    // Every shard reads all scribbles first, so that all agree on the classes and on the ids of colours.
    const io::FolderJob job = jobOf(request, pairing.pairs, recipe);
    const auto [labels, background] = io::labelsOfFiles(
        pairing.scribbleFiles(), withMissing(recipe.labels(), io::labelsLeftIn(request.folder, format, job)));
    mLabels = labels;
    const io::ExportOptions options =
        optionsFor(labels, background != unpainted ? background : recipe.background());
    mBackground = options.background;
    mTarget.emplace(request.folder, format, options, inputs, job);
    for (std::size_t index = request.shard.index; index < pairing.pairs.size();
         index += request.shard.count) {
        const auto& [image, scribbles, problem] = pairing.pairs[index];
        const std::string stem = io::stemOf(image);
        const bool unpaired = problem.empty() && scribbles.empty() && !recipe.model;
        mCases.push_back({{image, scribbles, mTarget->fileFor(stem), request.page},
                          static_cast<int>(index) + 1,
                          job.images[index].page,
                          unpaired
                              ? "there is no " + (request.scribbles.value_or("") / (stem + ".png")).string()
                              : problem});
    }
    if (request.report) {
        for (const Pair& pair : pairing.pairs) {
            requireSeparateReport(*request.report, mTarget->fileFor(io::stemOf(pair.image)), inputs);
        }
        for (const std::filesystem::path& file : mTarget->commonFiles()) {
            requireSeparateReport(*request.report, file, inputs);
        }
        io::requireWritable(*request.report);
    }
}

io::Provenance BatchRun::provenanceOf(const Case& next) const {
    const CaseFiles& files = next.files;
    // What is too large to hash in full may have changed anywhere.
    const auto hashOf = [](const std::filesystem::path& path) {
        std::error_code unknown;
        constexpr std::uintmax_t mostBytes = 1'000'000'000;
        return path.empty() || (io::hasPages(path) && file_size(path, unknown) <= mostBytes)
                   ? io::hashOfFile(path)
                   : io::sampledHash(path) + io::stampOf(path);
    };
    return {next.page, hashOf(files.image),
            io::contentHash(io::bytesOf(mFingerprint + (files.page ? " page " : " ") +
                                        hashOf(files.scribbles) + files.image.filename().string()))};
}

void BatchRun::solveAll(Report& report, const Listener& listener) {
    using Written = std::pair<CaseResult, io::ExportNotes>;
    runOverlapped(
        mCases.size(),
        [&](std::size_t index) {
            if (!mCases[index].problem.empty()) {
                throw Error(mCases[index].problem);
            }
            // First, so that a file which changes meanwhile cannot pass for the one that was used.
            io::Provenance provenance = provenanceOf(mCases[index]);
            return std::pair(std::move(provenance), loadCase(mCases[index].files, mRecipe, mLabels));
        },
        [&](std::size_t index, std::pair<io::Provenance, CaseInput> loaded) {
            const CaseFiles& files = mCases[index].files;
            if (loaded.second.loaded.volume) {
                io::formatForVolumes(mFormat);
            }
            Extras extras = extrasFor(mFormat, {files.output, files.image});
            extras.background = mBackground;
            CaseResult result = solveCase(*mWorkspace, files, std::move(loaded.second), mRecipe, extras);
            if (result.item.tiles && !result.item.tiles->sample) {
                throw Error("another program is writing " + files.output.string());
            }
            result.item.provenance = std::move(loaded.first);
            return result;
        },
        [&](std::size_t index, CaseResult result) {
            result.item.number = mCases[index].number;
            io::ExportNotes notes = mTarget->add(result.item);
            return Written{std::move(result), std::move(notes)};
        },
        [&](std::size_t index, const std::variant<Written, Failure>& outcome) {
            const CaseFiles& files = mCases[index].files;
            if (const auto* written = std::get_if<Written>(&outcome)) {
                report.add(files, written->first);
                listener(files.image, ExportOutcome::Kind::Written,
                         summarise(written->first, written->second));
            } else {
                report.addFailure(files, std::get<Failure>(outcome).cause);
                listener(files.image, ExportOutcome::Kind::Failed, std::get<Failure>(outcome).cause);
            }
            return true;
        });
}

io::ExportNotes BatchRun::run(const Listener& listener) {
    Report report(mRecipe);
    std::erase_if(mCases, [&](const Case& next) {
        const bool done = mRequest.resume && next.problem.empty() &&
                          mTarget->resume(io::stemOf(next.files.image), provenanceOf(next));
        if (done) {
            report.addSkipped(next.files);
            listener(next.files.image, ExportOutcome::Kind::Skipped, "it is already there");
        }
        return done;
    });
    solveAll(report, listener);
    io::ExportNotes notes = mTarget->finish();
    if (mRequest.report) {
        io::PendingFile(*mRequest.report, report.ofBatch()).commit();
    }
    return notes;
}

} // namespace daub
