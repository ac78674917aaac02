#include "engine/workspace/batch/recipe.h"

#include "engine/io/files/text.h"
#include "engine/io/filters/filter_file.h"
#include "engine/io/project/parameters_json.h"

#include <nlohmann/json.hpp>

namespace daub {

void BankFiles::readInto(HmaxSettings& settings) const {
    const auto read = [](const OptionalPath& path, std::shared_ptr<const FilterBank>& bank) {
        if (path) {
            bank = std::make_shared<const FilterBank>(io::parseFile(*path, io::decodeFilterBank));
        }
    };
    read(gabors, settings.gabors);
    read(prototypes, settings.prototypes);
}

void BankFiles::addFilesTo(io::InputFiles& inputs) const {
    inputs.add(gabors.value_or(""));
    inputs.add(prototypes.value_or(""));
}

io::InputFiles CaseRecipe::inputs() const {
    io::InputFiles files = model ? model->files() : io::InputFiles();
    filters.banks.addFilesTo(files);
    return files;
}

std::vector<LabelInfo> CaseRecipe::labels() const {
    const std::vector<LabelInfo> known = model ? model->project().labels : std::vector<LabelInfo>();
    return filters.lineLabel ? withLabels(known, std::array{*filters.lineLabel}) : known;
}

std::string CaseRecipe::fingerprint() const {
    std::string text = DAUB_VERSION + io::parametersAsJson(parameters).dump() + (model ? model->hash() : "");
    for (const std::optional<LabelId>& label : {filters.lineLabel, filters.imprintLabel}) {
        text += ' ' + std::to_string(label.value_or(unpainted));
    }
    for (const OptionalPath& file : {filters.banks.gabors, filters.banks.prototypes}) {
        text += ' ' + io::hashOfFile(file.value_or(""));
    }
    text += volumes.axes + (volumes.tile ? ' ' + std::to_string(*volumes.tile) : "");
    if (const std::optional<Spacing>& spacing = volumes.spacing) {
        text += io::joined(spacing->sides, " ", [](double side) { return io::formatNumber(side); }) +
                spacing->unit;
    }
    return pixelSize ? text + ' ' + io::formatNumber(pixelSize->pixelWidth) + pixelSize->unit : text;
}

std::unique_ptr<Workspace> CaseRecipe::makeWorkspace() const {
    auto workspace = std::make_unique<Workspace>(parameters, backends);
    if (model) {
        workspace->replace(model->project());
        workspace->adjustParameters(parameters);
        if (!workspace->model() && !workspace->lesson()) {
            throw Error("a model needs strokes of two labels, and " + model->file().string() + " has fewer");
        }
    }
    return workspace;
}

} // namespace daub
