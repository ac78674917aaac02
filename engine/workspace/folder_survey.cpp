#include "engine/workspace/folder_survey.h"

#include "engine/cues/matching/adaptation.h"
#include "engine/io/project/project_images.h"

namespace daub {

std::optional<double> FolderSurvey::strangeness(const io::Project& project, std::size_t index,
                                                const Monitor& monitor) {
    Parameters parameters = project.parameters;
    parameters.encoders = Encoders::None;
    const auto model =
        parameters.features.classifier ? mLearner.learn(project.images, parameters, {}, monitor) : nullptr;
    if (!model) {
        return std::nullopt;
    }
    if (!trainAlike(parameters, mParameters) || model->form != mForm || model->cell != mCell) {
        mSurveys.clear();
        std::tie(mParameters, mForm, mCell) = std::tie(parameters, model->form, model->cell);
    }
    const io::ProjectImage& entry = project.images[index];
    Survey& survey = mSurveys[{entry.path.native(), entry.page, entry.hash}];
    if (survey.values.empty()) {
        const io::LoadedImage loaded = io::loadImage(entry);
        if (loaded.volume) {
            return std::nullopt;
        }
        const auto image = std::make_shared<const Image>(imageFor(*model, *loaded.image));
        const FeatureSettings settings = effectiveParameters({image, {}, parameters, model}).features;
        runWithFallback(mBackends, [&](Backend& backend) {
            const Features features = FeatureSource(backend, *image)
                                          .features(settings, workingCell(image->size(), settings.detail));
            survey = surveyOf(backend, features, image->form());
        });
    }
    return Comparison(*model, survey).strangeness;
}

} // namespace daub
