#include "tests/support/metered_backend.h"

#include "engine/base/error.h"
#include "engine/compute/formulas/hmax_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"

#include <map>
#include <mutex>

namespace daub::test {
namespace {

class MeteredBackend final : public Backend {
public:
    MeteredBackend(std::shared_ptr<Backend> inner, std::shared_ptr<Meter> meter)
        : mInner(std::move(inner)), mMeter(std::move(meter)) {}

    BackendKind kind() const override { return BackendKind::Cuda; }
    std::string deviceName() const override { return "metered"; }
    bool readsHostMemory() const override { return false; }
    std::shared_ptr<Backend> sibling() const override {
        requireNoFault();
        return makeMeteredBackend(mInner->sibling(), mMeter);
    }
    Backend& lane(int index) override {
        if (index != 0 && !mLanes.contains(index)) {
            mLanes.emplace(index, makeMeteredBackend({mInner, &mInner->lane(index)}, mMeter));
        }
        return index == 0 ? *this : *mLanes.at(index);
    }
    std::unique_ptr<TextureBridge> connectDisplay() override { return mInner->connectDisplay(); }

    std::size_t availableBytes() const override { return mMeter->capacity - mMeter->used; }
    void* allocate(std::size_t bytes) override {
        void* memory = inner().allocate(bytes);
        const std::scoped_lock lock(mMutex);
        mSizes[memory] = bytes;
        mMeter->peak = std::max(mMeter->used += bytes, mMeter->peak.load());
        return memory;
    }
    void release(void* memory) noexcept override {
        const std::scoped_lock lock(mMutex);
        mMeter->used -= mSizes.extract(memory).mapped();
        mInner->release(memory);
    }

    void iterate(const Problem& problem, float tau, int iterations, ConstState from, State to) override {
        countDown(mMeter->passesUntilFault);
        inner().iterate(problem, tau, iterations, from, to);
    }
    Tiling tiling() const override { return mInner->tiling(); }
    void markContenders(const Problem& problem, ConstFloatPlanes shares,
                        Planes<std::uint8_t> marks) override {
        inner().markContenders(problem, shares, marks);
    }
    void iterateTiles(const Problem& problem, const TileBatch& batch, float tau, int iterations,
                      ConstState from, State to) override {
        countDown(mMeter->passesUntilFault);
        inner().iterateTiles(problem, batch, tau, iterations, from, to);
    }
    void logDensity(ConstFloatPlanes features, ConstFloatPlanes distance, const KernelTable& table,
                    FloatPlanes target) override {
        ++mMeter->densitiesComputed;
        inner().logDensity(features, distance, table, target);
    }

    void copyBytes(Planes<const std::byte> source, Planes<std::byte> target) override {
        inner().copyBytes(source, target);
    }
    void zeroBytes(Planes<std::byte> target) override { inner().zeroBytes(target); }
    void finish() override { inner().finish(); }
    void run(const Job& job, Size extent, int planes) override { inner().run(job, extent, planes); }
    void convertToLab(ConstFloatPlanes srgb, FloatPlanes colour) override {
        inner().convertToLab(srgb, colour);
    }
    void logEnergy(ConstFloatPlanes bands, FloatPlanes target) override { inner().logEnergy(bands, target); }
    double gradientMagnitude(ConstFloatPlanes colour, FloatPlanes target) override {
        return inner().gradientMagnitude(colour, target);
    }
    void distanceToStrokes(ConstLabelPlane strokes, LabelId label, FloatPlanes target) override {
        inner().distanceToStrokes(strokes, label, target);
    }
    void cost(ConstFloatPlanes scores, ConstLabelPlane strokes, const PlaneLabels& planes, float lambda,
              FloatPlanes target) override {
        inner().cost(scores, strokes, planes, lambda, target);
    }
    void applyLayer(const LayerInputs& source, const NetworkLayer& layer, FloatPlanes target) override {
        inner().applyLayer(source, layer, target);
    }
    void vote(ConstFloatPlanes points, ConstFloatPlanes voters, ConstFloatPlanes ballots,
              FloatPlanes target) override {
        inner().vote(points, voters, ballots, target);
    }
    void applyForest(ConstFloatPlanes features, Planes<const TreeNode> trees, FloatPlanes target) override {
        inner().applyForest(features, trees, target);
    }
    const float* weightsOf(const Tensors& model, const std::string& name) override {
        return inner().weightsOf(model, name);
    }
    void applyDense(ConstFloatPlanes source, const Dense& layer, FloatPlanes target) override {
        inner().applyDense(source, layer, target);
    }
    void normalise(ConstFloatPlanes source, const LayerNorm& layer, FloatPlanes target) override {
        inner().normalise(source, layer, target);
    }
    void attend(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values, int heads,
                FloatPlanes target) override {
        inner().attend(queries, keys, values, heads, target);
    }
    int iterationsPerPass(const Problem& problem) const override {
        return mInner->iterationsPerPass(problem);
    }
    Energies measure(const Problem& problem, ConstState state) override {
        return inner().measure(problem, state);
    }
    LabelAreas countLabels(ConstLabelPlane labels) override { return inner().countLabels(labels); }
    void convolve(ConstFloatPlanes source, const Separable<float>& filter, FloatPlanes target) override {
        inner().convolve(source, filter, target);
    }
    void ridgeDerivatives(ConstFloatPlanes grey, const DerivativeTaps& taps, FloatPlanes target) override {
        inner().ridgeDerivatives(grey, taps, target);
    }
    void matchFilters(ConstFloatPlanes source, const BankView& bank, Match match,
                      FloatPlanes target) override {
        inner().matchFilters(source, bank, match, target);
    }
    std::vector<ValueRange> ranges(ConstFloatPlanes planes) override { return inner().ranges(planes); }

private:
    Backend& inner() {
        countDown(mMeter->callsUntilFault);
        requireNoFault();
        return *mInner;
    }

    void countDown(std::atomic<int>& left) {
        if (left-- != 0) {
            return;
        }
        mMeter->faulted = true;
        if (mInner->kind() == BackendKind::Cuda) {
            mInner->run(LevelCostsJob{{nullptr, {1, 1}, 1, 1, 1}}, {1, 1});
        }
    }

    /// CUDA needs no help with this.
    void requireNoFault() const {
        if (mMeter->faulted && mInner->kind() != BackendKind::Cuda) {
            throw backendError("an illegal memory access");
        }
    }

    std::shared_ptr<Backend> mInner;
    std::shared_ptr<Meter> mMeter;
    std::mutex mMutex;
    std::map<void*, std::size_t> mSizes;
    std::map<int, std::shared_ptr<Backend>> mLanes;
};

} // namespace

std::shared_ptr<Backend> makeMeteredBackend(std::shared_ptr<Backend> inner, std::shared_ptr<Meter> meter) {
    return std::make_shared<MeteredBackend>(std::move(inner), std::move(meter));
}

} // namespace daub::test
