#pragma once

#include "app/cli/object_flags.h"
#include "app/cli/shared_options.h"
#include "engine/io/annotations/export.h"

namespace daub::app {

/// What labels are called, and which one is the background.
class LabelFlags {
public:
    void addTo(CLI::App& command);
    /// Throws Error for a malformed name.
    void applyTo(std::vector<LabelInfo>& labels, LabelId& background) const;

private:
    std::vector<std::string> mNames;
    std::optional<LabelId> mBackground;
};

/// The format of the results, and its options.
class ExportFlags {
public:
    enum class Target { File, Folder };

    void addTo(CLI::App& command, Target target);

    /// Without --format, the one that suits the file's extension. Both throw Error.
    const io::ExportFormat& formatFor(const std::filesystem::path& file) const;
    const io::ExportFormat& folderFormat(bool forVolumes = false) const;
    /// `labels` and `background` are what the flags add to or replace.
    io::ExportOptions options(const ObjectFlags& objects, const ObjectFilter& filter,
                              std::vector<LabelInfo> labels, LabelId background) const;

private:
    std::optional<std::string> mFormat;
    io::ExportOptions mOptions;
    LabelFlags mLabels;
};

} // namespace daub::app
