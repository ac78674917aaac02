// One image's files, and what they hold.
#pragma once

#include "engine/workspace/batch/recipe.h"

namespace daub {

struct CaseFiles {
    std::filesystem::path image;
    std::filesystem::path scribbles; ///< May be empty if there is a model.
    std::filesystem::path output;
    std::optional<int> page = {}; ///< Without it, the one that the model was painted on, or the first.
};

struct CaseInput {
    io::LoadedImage loaded;
    LabelStore scribbles;
    std::vector<LabelInfo> labels;       ///< Those that were known, and those that its scribbles add.
    std::optional<std::size_t> ownImage; ///< Which of the model's images this is, if its strokes are theirs.
    std::string note;                    ///< How its files were understood.
    LabelId background = unpainted;      ///< If its scribble file names one.
};

/// The page of an image's file that a case is about. Throws Error if the model leaves that open.
int pageOf(const CaseFiles& files, const CaseRecipe& recipe, int pageCount);

/// How a case's image is read whole; empty if one of its pages is meant.
std::optional<io::ProjectImage> wholeEntryOf(const CaseFiles& files, const CaseRecipe& recipe);
/// Whether it will be solved as a volume or a slide. It reads only headers, and says no if those are damaged.
bool isVolumeCase(const CaseFiles& files, const CaseRecipe& recipe);

/// Any thread may call it. The colours of the `known` labels give a scribble file's colours their ids.
CaseInput loadCase(const CaseFiles& files, const CaseRecipe& recipe, const std::vector<LabelInfo>& known);

} // namespace daub
