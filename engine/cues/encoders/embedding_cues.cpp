// A discriminant on each encoder's embedding, from the classifier's examples.
#include "engine/cues/classifier/discriminant.h"
#include "engine/cues/classifier/examples_cue.h"
#include "engine/cues/encoders/dinov2.h"
#include "engine/cues/encoders/sam_encoder.h"

namespace daub {
namespace {

class EmbeddingCue : public LearningCue {
public:
    EmbeddingCue(const CueScene& given, Embedding Embeddings::*grids, Raster<float> Examples::*features,
                 float ridge)
        : LearningCue(given), mGridsOf(grids), mFeaturesOf(features), mRidge(ridge) {}

    void update(const Inputs& inputs, const Evidence& /*earlier*/) override {
        if (std::exchange(mEmbeddings, inputs.embeddings) != inputs.embeddings) {
            mGrids.clear();
            forget();
        }
    }

    Evidence evidence() const override { return {mLeads.view()}; }

private:
    void learn(const Examples& examples) override {
        const Embedding& embedding = (*mEmbeddings).*mGridsOf;
        std::vector<ConstFloatPlanes> grids;
        for (std::size_t level = 0; level < embedding.size(); ++level) {
            if (level == mGrids.size()) {
                mGrids.push_back(upload(scene.backend, embedding[level]));
            }
            grids.emplace_back(mGrids[level].view());
        }
        mLeads = Discriminant(scene.backend, source().embedded(scene.backend, mGrids, mFeaturesOf).view(),
                              labelBounds(examples), mRidge)
                     .leads(grids, scene.features.planes.size());
    }

    Embedding Embeddings::*mGridsOf;
    Raster<float> Examples::*mFeaturesOf;
    float mRidge;
    std::shared_ptr<const Embeddings> mEmbeddings;
    std::vector<DeviceRaster<float>> mGrids;
    DeviceRaster<float> mLeads;
};

template <auto Grids, auto Learnt>
bool hasEmbedding(const Inputs& inputs, const Features& features, int labels) {
    return weighsCues(inputs, features, labels) && inputs.embeddings &&
           !((*inputs.embeddings).*Grids).empty() &&
           !(inputs.trained && (inputs.trained->lessons.front()->examples.*Learnt).empty());
}

std::size_t embeddingFloats(Size working, int tileSide, int channels, int labels) {
    constexpr std::size_t forFitting = 8 << 20;
    return tilesFor(working).area() * tileSide * tileSide * (channels + 3 * labels) +
           2 * paddedArea(working) * labels + forFitting;
}

} // namespace

CueKind dinov2Cue() {
    return {.name = CueName::Dinov2,
            .follows = {CueName::Examples},
            .lane = Lane::Dinov2,
            .reads = {onInput<&Inputs::embeddings>},
            .prepare = [](const CueScene& scene) -> std::unique_ptr<Cue> {
                return std::make_unique<EmbeddingCue>(scene, &Embeddings::dinov2, &Examples::dinov2, 4);
            },
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.uses(Encoders::Dinov2)
                               ? embeddingFloats(working, dinov2::side + rowAlignment, dinov2::channels,
                                                 labels)
                               : 0;
                },
            .applies = hasEmbedding<&Embeddings::dinov2, &Examples::dinov2>};
}

CueKind samCue() {
    return {.name = CueName::Sam,
            .follows = {CueName::Examples},
            .lane = Lane::Sam,
            .reads = {onInput<&Inputs::embeddings>},
            .prepare = [](const CueScene& scene) -> std::unique_ptr<Cue> {
                return std::make_unique<EmbeddingCue>(scene, &Embeddings::sam, &Examples::sam, 1);
            },
            // Its three grids hold as much as 64 planes of the finest.
            .floatsNeeded =
                [](const Parameters& parameters, Size working, int, int, int labels) {
                    return parameters.uses(Encoders::Sam2)
                               ? embeddingFloats(working, sam::maskSide + rowAlignment, 64, labels)
                               : 0;
                },
            .applies = hasEmbedding<&Embeddings::sam, &Examples::sam>};
}

} // namespace daub
