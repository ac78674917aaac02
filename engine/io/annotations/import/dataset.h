// What the readers of annotation formats share.
#pragma once

#include "engine/data/objects.h"
#include "engine/io/files/json_field.h"

#include <functional>
#include <map>
#include <set>

namespace daub::io::imports {

struct Class {
    std::string name;
    int wishedId = 0; ///< It gets that label id if that is free.
};

/// One image's annotations. Their labels are the places of the dataset's classes, from 1.
struct Drawing {
    Objects objects;      ///< An id may be 0, or given twice.
    LabelMap labels = {}; ///< Without them, the objects lie on the background.
};

struct Entry {
    std::filesystem::path image; ///< As the annotations call it; perhaps with another extension.
    std::filesystem::path source;
    std::optional<Size> size;
    std::function<Drawing(Size)> draw;
};

/// What a reader has found.
struct Dataset {
    static constexpr LabelId background = 1;

    /// Adds the class if it is new, and returns its place. Throws Error for more than there are label ids.
    LabelId classCalled(const std::string& name, int wishedId = 0);

    /// The same, for formats in which some names stand for the background.
    LabelId classOrBackground(const std::string& name, int wishedId = 0);

    std::vector<Class> classes{{"Background"}};
    std::vector<Entry> entries;
    std::set<std::string> notes;
};

/// Each adds to the dataset, or throws Error.
void readCoco(const JsonField& json, const std::filesystem::path& file, Dataset& dataset);
void readLabelme(const JsonField& json, const std::filesystem::path& file, Dataset& dataset);
/// `names` is the YAML file or the plain list, and may be empty.
void readYolo(const std::filesystem::path& labelFolder, const std::filesystem::path& names, Dataset& dataset);
void readVoc(const std::filesystem::path& folder, Dataset& dataset);
/// One image's boxes, in XML.
void readVocBoxes(const std::filesystem::path& file, Dataset& dataset);

inline const std::string noteOnBoxes = "Annotations that have only a box became filled boxes";

/// Sorted, and without hidden ones.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder, std::string_view extension);
/// A name from a file that may have been written on Windows.
std::filesystem::path withSlashes(std::string name);
/// Of a text file, without the blanks round them.
std::vector<std::string> linesOf(const std::filesystem::path& file);
/// A member that is there and not null.
std::optional<JsonField> given(const JsonField& json, const std::string& key);
std::optional<Size> givenSize(const JsonField& json, const std::string& widthKey,
                              const std::string& heightKey);

} // namespace daub::io::imports
