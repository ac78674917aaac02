// A folder of cases whose truth is known: images/, truth/ and folders of scribbles, paired by stem.
#pragma once

#include "engine/workspace/batch/case_result.h"

namespace daub {

struct DatasetCase {
    std::string name;
    CaseFiles files;
    std::filesystem::path truth;
    std::filesystem::path instances; ///< Empty unless objects are to be scored.
    std::string problem;             ///< Why it cannot be run, if pairing its files already shows that.
    bool hasImage = true;            ///< If not, it is only a stray file.
};

struct DatasetInput {
    CaseInput input;
    LabelMap truth;
    Raster<ObjectId> instances = {};
};

enum class Half { First, Second };

/// One case for each stem in any of the three folders, in the order of their bytes. All that it finds is
/// added to `inputs`. Throws Error if a folder is missing or has nothing that belongs to an image.
std::vector<DatasetCase> listDataset(const std::filesystem::path& dataset,
                                     const std::filesystem::path& scribbleFolder, io::InputFiles& inputs);

/// Gives the cases their files in instances/, if the dataset has that folder.
void addInstances(std::span<DatasetCase> cases, const std::filesystem::path& dataset, io::InputFiles& inputs);

/// Throws Error if `file` would lie in a subfolder of the dataset, or among the scribbles.
void requireOutsideCases(const std::filesystem::path& file, const std::filesystem::path& dataset,
                         const std::filesystem::path& scribbleFolder);

/// Every other photo, with all the cases whose image files have its bytes. Strays are in both halves.
std::vector<DatasetCase> halfOf(std::vector<DatasetCase> cases, Half half);

/// Any thread may call it. Throws Error naming file and cause.
DatasetInput loadDatasetCase(const DatasetCase& entry, const CaseRecipe& recipe);

/// Writes cases as a dataset, whose scribbles are in scribbles/.
class DatasetWriter {
public:
    /// Creates the folders. Throws Error if that fails, if they are among the inputs or if they have files.
    DatasetWriter(std::filesystem::path folder, const io::InputFiles& inputs);

    /// Throws Error if `file` would lie among the cases' files.
    void requireApart(const std::filesystem::path& file) const;
    /// Writes all three files, or throws Error and writes none.
    void add(const DatasetCase& entry, const LabelMap& strokes, const LabelMap& truth) const;

private:
    std::filesystem::path mFolder;
    const io::InputFiles& mInputs;
};

} // namespace daub
