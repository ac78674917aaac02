#include "app/cli/filter_job.h"
#include "engine/data/label_store.h"
#include "engine/filters/hmax/imprinting.h"
#include "engine/io/annotations/scribbles/label_file.h"
#include "engine/io/filters/filter_file.h"
#include "engine/io/filters/filter_output.h"

#include <list>

namespace daub::app {
namespace {

class HmaxJob : public FilterJob {
public:
    HmaxJob() : FilterJob(filterNamed("hmax")) {}

    void addTo(CLI::App& command) override {
        FilterJob::addTo(command);
        const std::string group = "Prototypes and Gabors";
        addBankOptions(command, mBanks, "", group);
        CLI::Option* training = addOption(command, "--imprint-from", "IMAGE", mTraining,
                                          "Imprint the prototypes at random from these images.")
                                    ->take_all()
                                    ->excludes("--prototypes")
                                    ->group(group);
        CLI::Option* label = addLabelOption(command, "--imprint-label", mLabel,
                                            "Imprint them from under this label's strokes on IN.")
                                 ->excludes("--prototypes")
                                 ->excludes(training)
                                 ->group(group);
        label->needs(addOption(command, "--scribbles", "S.png", mScribbles, "Those strokes.")
                         ->needs(label)
                         ->group(group));
        addOption(command, "--save-prototypes", "FILE", mSaved.prototypes,
                  "Also write the prototypes as a filter file.")
            ->group(group);
        addOption(command, "--save-gabors", "FILE", mSaved.gabors, "Also write the Gabors as a filter file.")
            ->group(group);
    }

private:
    Parameters defaults() const override {
        Parameters parameters;
        parameters.features.filters.of<HmaxSettings>().layer = HmaxLayer::C2;
        return parameters;
    }

    void check(const FilterSettings& settings) const override {
        FilterJob::check(settings);
        io::InputFiles inputs;
        inputs.add(mInput);
        inputs.add(mScribbles);
        mBanks.addFilesTo(inputs);
        for (const std::filesystem::path& source : mTraining) {
            inputs.add(source);
        }
        std::vector<std::filesystem::path> earlier;
        for (const OptionalPath& path : {OptionalPath(mOutput), mSaved.prototypes, mSaved.gabors}) {
            if (!path) {
                continue;
            }
            inputs.requireNoneIs(*path);
            earlier.push_back(weakly_canonical(absolute(*path)));
            if (std::ranges::count(earlier, earlier.back()) > 1) {
                throw Error("two outputs cannot both be " + path->string());
            }
        }
    }

    FilterBank imprintFromTraining(Backend& backend, const HmaxSettings& settings) const {
        std::list<Hmax> layers;
        std::vector<Hmax*> images;
        for (const std::filesystem::path& path : mTraining) {
            const DeviceRaster<float> grey = greyOf(backend, read(path).image);
            withContext("cannot imprint from " + path.string(), [&] {
                images.push_back(&layers.emplace_back(backend, grey.view(), settings));
                // Only this says which of the images is too small for a prototype.
                HmaxSettings trial = settings;
                trial.prototypeCount = 1;
                imprintAtRandom(std::span(images).last(1), trial);
            });
        }
        return imprintAtRandom(images, settings);
    }

    FilterBank imprint(Backend& backend, ConstFloatPlanes grey, const HmaxSettings& settings) const {
        if (!mTraining.empty()) {
            return imprintFromTraining(backend, settings);
        }
        Hmax layers(backend, grey, settings);
        return mLabel
                   ? imprintFromStrokes(layers, LabelStore(io::readScribbleFile(mScribbles, grey.size).ids),
                                        *mLabel, settings)
                   : *prototypesFor(layers, settings);
    }

    std::string execute(Backend& backend, const FilterSettings& given) const override {
        FilterSettings settings = given;
        auto& hmax = settings.of<HmaxSettings>();
        mBanks.readInto(hmax);
        const auto [image, note] = read(mInput);
        DeviceRaster<float> grey = greyOf(backend, image);
        if (!hmax.prototypes && (mLabel || !mTraining.empty() || mSaved.prototypes)) {
            hmax.prototypes = std::make_shared<const FilterBank>(imprint(backend, grey.view(), hmax));
        }
        const FilterResult result = applyFilter(backend, std::move(grey), mFilter, settings, unwatched,
                                                io::productsFor(mOutput, mFilter));
        if (hmax.layer <= HmaxLayer::C1 && hmax.channel >= result.channelCount) {
            throw Error("there is no channel " + std::to_string(hmax.channel) +
                        ": this layer has channels 0 to " + std::to_string(result.channelCount - 1));
        }

        // All are written out before any appears, so a failure leaves none.
        std::list<io::PendingFile> files;
        files.emplace_back(mOutput, io::encodeFilterResult(mOutput, result));
        if (mSaved.prototypes) {
            files.emplace_back(*mSaved.prototypes, io::encodeFilterBank(*hmax.prototypes));
        }
        if (mSaved.gabors) {
            files.emplace_back(*mSaved.gabors, io::encodeFilterBank(gaborsOf(hmax)));
        }
        std::ranges::for_each(files, &io::PendingFile::commit);

        const bool ownPrototypes = !result.c2.empty() && !mBanks.prototypes && mTraining.empty();
        return result.caption +
               (ownPrototypes ? " (imprinted from this image, so C2 is 1 throughout; see --prototypes)"
                              : "") +
               note;
    }

    BankFiles mBanks;
    BankFiles mSaved;
    std::vector<std::filesystem::path> mTraining;
    std::filesystem::path mScribbles;
    std::optional<LabelId> mLabel;
};

} // namespace

std::unique_ptr<FilterJob> makeHmaxJob() {
    return std::make_unique<HmaxJob>();
}

} // namespace daub::app
