#include "app/cli/export_flags.h"

#include "engine/base/error.h"

namespace daub::app {
namespace {

constexpr const char* outputGroup = "Output";

} // namespace

void LabelFlags::addTo(CLI::App& command) {
    addOption(command, "--label-name", "ID=NAME", mNames, "What a label is called; may be repeated.")
        ->allow_extra_args(false)
        ->take_all()
        ->group(outputGroup);
    addLabelOption(command, "--background", mBackground, "The label that makes no instances and is cut away.")
        ->group(outputGroup);
}

void LabelFlags::applyTo(std::vector<LabelInfo>& labels, LabelId& background) const {
    std::map<LabelId, std::string> names;
    for (const std::string& text : mNames) {
        const std::optional<LabelSetting> setting = parseLabelSetting(text);
        if (!setting || setting->value.empty()) {
            throw Error("--label-name takes ID=NAME with an id from 1 to 255, not " + text);
        }
        labels = withLabels(std::move(labels), std::array{setting->id});
        names[setting->id] = setting->value;
    }
    for (const auto& [id, name] : names) {
        for (const LabelInfo& other : labels) {
            if (other.id != id && (names.contains(other.id) ? names[other.id] : other.name) == name) {
                throw Error("labels " + std::to_string(id) + " and " + std::to_string(other.id) +
                            " cannot both be called " + name);
            }
        }
    }
    for (const auto& [id, name] : names) {
        std::ranges::find(labels, id, &LabelInfo::id)->name = name;
    }
    if (mBackground && std::ranges::count(labels, *mBackground, &LabelInfo::id) == 0) {
        throw Error("--background is " + std::to_string(*mBackground) + ", but there is no such label");
    }
    background = mBackground.value_or(background);
}

void ExportFlags::addTo(CLI::App& command, Target target) {
    std::string help = target == Target::File ? "Without it, the extension decides."
                                              : "The default is png, or ome-tiff for volumes.";
    for (const io::ExportFormat& format : io::exportFormats()) {
        if (target == Target::Folder || !format.extension.empty()) {
            help += "\n" + std::string(format.key) + ": " + std::string(format.title);
        }
    }
    addOption(command, "--format", "F", mFormat, help)->group(outputGroup);
    mLabels.addTo(command);
    addOption(command, "--simplify", "PIXELS", mOptions.tolerance,
              "How far a polygon may stray from the outline; 0 keeps it exact.")
        ->check(CLI::Range(0.0, 100.0).description(""))
        ->capture_default_str()
        ->group(outputGroup);
    command
        .add_flag("--polygons,!--run-lengths", mOptions.polygons,
                  "Write COCO's masks as polygons, as by default, or as run lengths.")
        ->group(outputGroup);
    if (target == Target::Folder) {
        command
            .add_flag("--with-images", mOptions.withImages,
                      "Also write each picture, upright and without tags.")
            ->group(outputGroup);
    }
}

const io::ExportFormat& ExportFlags::formatFor(const std::filesystem::path& file) const {
    return mFormat ? io::exportFormat(*mFormat) : io::exportFormatFor(file);
}

const io::ExportFormat& ExportFlags::folderFormat(bool forVolumes) const {
    const io::ExportFormat& format = io::exportFormat(mFormat.value_or(forVolumes ? "ome-tiff" : "png"));
    return forVolumes ? io::formatForVolumes(format) : format;
}

io::ExportOptions ExportFlags::options(const ObjectFlags& objects, const ObjectFilter& filter,
                                       std::vector<LabelInfo> labels, LabelId background) const {
    io::ExportOptions options = mOptions;
    options.labels = std::move(labels);
    options.background = background;
    mLabels.applyTo(options.labels, options.background);
    options.background = objects.backgroundAmong(options.labels, options.background);
    options.filter = filter;
    return options;
}

} // namespace daub::app
