#include "engine/workspace/installed_encoders.h"

#include "engine/base/wording.h"
#include "engine/io/files/file.h"
#include "engine/io/models/model_files.h"

#include <mutex>

namespace daub {
namespace {

struct ModelFile {
    std::shared_ptr<const Tensors> tensors;
    std::string problem;
    std::filesystem::file_time_type written; ///< A bad file is read again only once it has changed.
};

/// Null if there is no file.
std::shared_ptr<const Tensors> loadedModel(const io::PublishedModel& model) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, ModelFile> loaded;
    const std::filesystem::path file = io::modelFolder() / model.relativePath();
    const std::scoped_lock lock(mutex);
    ModelFile& known = loaded[file];
    if (known.tensors || !io::isRegularFile(file)) {
        return known.tensors;
    }
    if (const auto written = last_write_time(file); known.problem.empty() || written != known.written) {
        try {
            return known.tensors = io::readModel(model, file);
        } catch (const Error& error) {
            known = {nullptr, error.what(), written};
        }
    }
    throw Error(known.problem);
}

} // namespace

InstalledEncoders installedEncoders() {
    InstalledEncoders installed;
    for (const io::PublishedModel& model : io::publishedModels()) {
        try {
            installed.usable = unionOf(installed.usable, loadedModel(model) ? model.encoder : Encoders::None);
        } catch (const Error& error) {
            installed.problem = joinNotes({installed.problem, error.what()});
        }
    }
    return installed;
}

EncoderWeights encoderWeights(Encoders wanted) {
    EncoderWeights weights;
    for (const io::PublishedModel& model : io::publishedModels()) {
        if (!includes(wanted, model.encoder)) {
            continue;
        }
        const std::string need = "these settings need the encoder " + std::string(model.title);
        auto& tensors = model.encoder == Encoders::Dinov2 ? weights.dinov2 : weights.sam;
        tensors = withContext(need, [&] { return loadedModel(model); });
        if (!tensors) {
            throw Error(need + ", which is not installed; run \"daub models fetch\", or set encoders to none "
                               "for another result");
        }
    }
    return weights;
}

Parameters startingParameters(const Preset& preset) {
    Parameters parameters = preset.parameters;
    if (parameters.encoders != Encoders::None) {
        parameters.encoders = installedEncoders().usable;
    }
    return parameters;
}

void fetchEncoders(const std::filesystem::path& source, const Monitor& monitor) {
    const Encoders usable = installedEncoders().usable;
    std::vector<io::PublishedModel> missing;
    double total = 0;
    for (const io::PublishedModel& model : io::publishedModels()) {
        if (!includes(usable, model.encoder)) {
            total += static_cast<double>(missing.emplace_back(model).bytes);
        }
    }
    double done = 0;
    std::string problems;
    for (const io::PublishedModel& model : missing) {
        const double share = static_cast<double>(model.bytes) / total;
        try {
            io::installModel(model, source, partOf(monitor, done, done + share));
        } catch (const Error& error) {
            problems = joinNotes({problems, error.what()});
        }
        done += share;
    }
    if (!problems.empty()) {
        throw Error(problems);
    }
}

} // namespace daub
