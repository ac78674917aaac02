// What the subcommands of `daub filter` share.
#pragma once

#include "app/cli/shared_options.h"
#include "engine/filters/filter.h"

namespace daub::app {

/// One filter's flags, and the run that they describe. As it stands, it filters an image into one file.
class FilterJob {
public:
    explicit FilterJob(const Filter& filter) : mFilter(filter) {}
    virtual ~FilterJob() = default;

    /// The command keeps pointers into this object.
    virtual void addTo(CLI::App& command);
    /// Writes the outputs and says what they hold, or throws Error.
    void run() const;

protected:
    /// An image, and what the summary should say about how it was read.
    struct Input {
        Image image;
        std::string note;
    };

    virtual Parameters defaults() const { return {}; }
    /// Throws Error for whatever can be refused before any work is done.
    virtual void check(const FilterSettings& settings) const;
    /// Returns the summary. After a back end's Error it may be called again, with the CPU.
    virtual std::string execute(Backend& backend, const FilterSettings& settings) const;

    Input read(const std::filesystem::path& path) const;
    DeviceRaster<float> greyOf(Backend& backend, const Image& image) const;

    const Filter& mFilter;
    std::filesystem::path mInput;
    std::filesystem::path mOutput;
    bool mStretch = false;

private:
    BackendFlag mBackend;
    ParameterFlags mFlags;
};

std::unique_ptr<FilterJob> makeWaveletJob();
std::unique_ptr<FilterJob> makeHmaxJob();

} // namespace daub::app
