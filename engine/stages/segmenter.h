#pragma once

#include "engine/compute/backend_choice.h"
#include "engine/cues/inputs.h"
#include "engine/cues/resolution.h"
#include "engine/data/soft_labels.h"
#include "engine/stages/doubt.h"
#include "engine/stages/frame.h"
#include "engine/stages/progress.h"
#include "engine/stages/stepped_solver.h"

#include <limits>
#include <memory>
#include <optional>
#include <string>

namespace daub {

class Pipeline;
class Preview;

/// Turns an image and its strokes into labels, in short steps, redoing only what an edit invalidates.
/// The settled result depends on the current inputs alone, never on the edits that led to them.
/// One thread at a time may use it. Failures throw Error.
class Segmenter final : public SteppedSolver {
public:
    /// Whether `advance` on the CPU first solves a thumbnail, to show while the densities and their context
    /// are made.
    enum class Previews { Off, On };

    explicit Segmenter(BackendChoice backends, Previews previews = Previews::Off);
    ~Segmenter() override;

    const Inputs& inputs() const { return mInputs; }
    /// Does no heavy work. The image may be null. Throws Error, and changes nothing, for a parameter out of
    /// range, or strokes or a model that do not suit the image.
    void setInputs(Inputs edited);

    void advance(int iterationLimit = std::numeric_limits<int>::max()) override;
    /// Advances until nothing is left to do.
    void settle();

    /// Starts the solver afresh from its coarsest level.
    void restart();
    /// Holds off the stopping rule until `iterations` more have run, reopening a settled result.
    void extend(int iterations);
    /// Goes on to a far smaller gap than the stopping rule asks for, until the next edit or restart.
    void converge();

    Phase phase() const override;
    Progress progress() const override;
    bool hasResult() const override;

    Frame frame(const FrameRequest& request) override;
    std::optional<Probe> probe(Point pixel) override;
    LabelMap labels() override;
    /// The same in the memory of `device`, until the next call.
    ConstLabelPlane labelsOnDevice();
    /// Settles, as `labels` does.
    SoftLabels softLabels(SoftKind kind);
    std::vector<Doubt> doubts(int most) override;

    std::shared_ptr<Device> device() const override;
    const std::string& notice() const override { return mNotice; }
    /// Why the context stage is left out although the parameters ask for it, as a clause for users such as
    /// "the image has more than 4 channels"; otherwise empty. Causes in the image show once its features are
    /// made.
    std::string whyNoContext() const;
    /// As in Adaptation, once a model with a classifier has been matched with the image.
    std::optional<double> strangeness() const;

private:
    template <typename Action>
    auto withFallback(Action action);
    void openPipeline(std::shared_ptr<Backend> backend);
    void passOnInputs();
    void requireLabels() const;
    /// The one with the best result so far.
    Pipeline& bestSoFar() const;

    BackendChoice mBackends;
    Previews mPreviews;
    Inputs mInputs;
    std::shared_ptr<const Image> mFormed; ///< The image as the pipelines see it.
    std::optional<DetailGauge> mDetail;
    std::shared_ptr<Backend> mBackend;
    std::unique_ptr<Pipeline> mPipeline;
    std::unique_ptr<Preview> mPreview;
    std::string mNotice;
};

} // namespace daub
