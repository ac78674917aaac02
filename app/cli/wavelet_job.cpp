#include "app/cli/filter_job.h"
#include "engine/io/files/text.h"
#include "engine/workspace/transform/file_transform.h"

#include <array>

namespace daub::app {
namespace {

/// One to three whole numbers in that range; those left out are 0. Empty if the text is anything else.
std::optional<PerAxis> parsePerAxis(const std::string& text, char separator, int least, int greatest) {
    const std::vector<std::string> words = CLI::detail::split(text, separator);
    std::array<int, 3> numbers{};
    if (words.size() > numbers.size() || text.ends_with(separator)) {
        return std::nullopt;
    }
    for (std::size_t axis = 0; axis < words.size(); ++axis) {
        numbers[axis] = io::parseNumber<int>(words[axis]).value_or(-1);
        if (numbers[axis] < least || numbers[axis] > greatest) {
            return std::nullopt;
        }
    }
    return PerAxis{numbers[0], numbers[1], numbers[2]};
}

/// The transform itself goes from file to file, which lets it take signals, volumes and doubles.
class WaveletJob : public FilterJob {
public:
    WaveletJob() : FilterJob(filterNamed("wavelet")) {}

    void addTo(CLI::App& command) override {
        FilterJob::addTo(command);
        const std::string group = "The transform";
        CLI::Option* inverse = command
                                   .add_flag("--inverse", mRequest.inverse,
                                             "IN holds coefficients; restore what they came from.")
                                   ->group(group);
        addOption(
            command, "--size", "WxH[xD]", [this](const std::string& text) { takeSize(text); },
            "The size before padding, which the inverse crops to and caps the levels by.")
            ->needs(inverse)
            ->group(group);
        addOption(
            command, "--levels-xyz", "X,Y,Z", [this](const std::string& text) { takeLevels(text); },
            "Levels for each axis, transformed one after the other; --levels takes this form too.")
            ->group(group);
        command.get_option("--levels")->transform([this](const std::string& text) {
            if (text.find(',') == std::string::npos) {
                return text;
            }
            takeLevels(text);
            return text.substr(0, text.find(','));
        });
        command
            .add_flag("--double", mRequest.doublePrecision,
                      "Compute and write float64, as for a float64 input.")
            ->group(group);
    }

private:
    void takeSize(const std::string& text) {
        mRequest.original = parsePerAxis(text, 'x', 1, 1'000'000'000);
        if (!mRequest.original) {
            throw Error("--size takes lengths such as 640x480 or 64x64x16, not \"" + text + "\"");
        }
    }

    void takeLevels(const std::string& text) {
        const auto most = static_cast<int>(parameterSpec("wavelet-levels").maximum);
        mRequest.axisLevels = parsePerAxis(text, ',', 0, most);
        if (!mRequest.axisLevels) {
            throw Error("levels for each axis are X,Y,Z, each from 0 to " + std::to_string(most) +
                        ", not \"" + text + "\"");
        }
    }

    bool isPlainTransform(const FilterSettings& settings) const {
        return settings.of<WaveletSettings>().result == WaveletResult::Coefficients && !mStretch;
    }

    void check(const FilterSettings& settings) const override {
        FilterJob::check(settings);
        if (!isPlainTransform(settings) &&
            (mRequest.inverse || mRequest.axisLevels || mRequest.doublePrecision)) {
            throw Error(std::string("--inverse, --double and levels for each axis do not go with ") +
                        (mStretch ? "--stretch" : "a --result other than coefficients"));
        }
    }

    std::string execute(Backend& backend, const FilterSettings& settings) const override {
        if (!isPlainTransform(settings)) {
            return FilterJob::execute(backend, settings);
        }
        TransformRequest request = mRequest;
        request.family = settings.of<WaveletSettings>().family;
        request.levels = settings.of<WaveletSettings>().levels;
        return transformFile(backend, mInput, mOutput, request);
    }

    TransformRequest mRequest;
};

} // namespace

std::unique_ptr<FilterJob> makeWaveletJob() {
    return std::make_unique<WaveletJob>();
}

} // namespace daub::app
