#include "app/cli/filter_job.h"

#include "app/cli/console.h"
#include "engine/filters/filter_input.h"
#include "engine/io/files/text.h"
#include "engine/io/filters/filter_output.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/npy.h"

namespace daub::app {

void FilterJob::addTo(CLI::App& command) {
    const Parameters usual = defaults();
    const std::string extensions = io::joined(io::filterOutputFormats(mFilter, usual.features.filters), ", ",
                                              [](const auto& format) { return format.extensions.front(); });
    addOption(command, "IN", "", mInput, "An image or a .npy array; colour is made grey.")->required();
    addOption(command, "-o,--output", "OUT", mOutput, "The file to write: " + extensions + ".")->required();
    command.add_flag("--stretch", mStretch,
                     "First stretch values that are all dark, as 12-bit data is, or outside 0 to 1, as the "
                     "window does.");
    mBackend.addTo(command);
    for (const ParameterSpec& spec : parameterSpecs()) {
        if (spec.filter == &mFilter && !spec.key.ends_with("-feature")) {
            const std::string name(spec.key.substr(mFilter.key.size() + 1));
            mFlags.add(command, spec, name, usual)->group("Parameters");
        }
    }
}

void FilterJob::run() const {
    Parameters parameters = defaults();
    mFlags.applyTo(parameters);
    const FilterSettings& settings = parameters.features.filters;
    check(settings);
    const BackendChoice backends = mBackend.backends();
    std::string summary;
    const std::string notice =
        runWithFallback(backends, [&](Backend& backend) { summary = execute(backend, settings); });
    say(mOutput.string() + ": " + summary +
        (notice.empty() ? ", on " + describeBackend(backends) : ". " + notice));
}

void FilterJob::check(const FilterSettings& settings) const {
    io::requireOutputFormat(mOutput, io::filterOutputFormats(mFilter, settings));
    io::requireDifferentFiles(mOutput, mInput);
}

std::string FilterJob::execute(Backend& backend, const FilterSettings& settings) const {
    const auto [image, note] = read(mInput);
    const FilterResult result = applyFilter(backend, greyOf(backend, image), mFilter, settings, unwatched,
                                            io::productsFor(mOutput, mFilter));
    io::writeFilterResult(mOutput, result);
    return result.caption + note;
}

FilterJob::Input FilterJob::read(const std::filesystem::path& path) const {
    return io::parseFile(path, [this](io::ByteView file) {
        const int pages = io::ImageFile(file).pages();
        Input input{io::isNpy(file) ? io::imageFrom(io::decodeNpy(file)) : io::decodeImage(file),
                    pages > 1 ? ", from the first of " + std::to_string(pages) + " pages" : ""};
        if (io::isNpy(file) && input.image.channels() > 1) {
            input.note += ", read as colour";
        }
        if (const ValueRange range = input.image.range(0); !mStretch && isOdd(range)) {
            input.note += ", from values of about " +
                          io::formatNumber(range.low, std::chars_format::general, 3) + " to " +
                          io::formatNumber(range.high, std::chars_format::general, 3) + " (see --stretch)";
        }
        return input;
    });
}

DeviceRaster<float> FilterJob::greyOf(Backend& backend, const Image& image) const {
    return toGrey(backend,
                  filterInput(backend, image, mStretch ? Contrast::StretchedIfOdd : Contrast::AsStored));
}

} // namespace daub::app
