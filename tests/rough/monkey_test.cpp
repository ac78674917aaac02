#include "engine/cpu/cpu_backend.h"
#include "engine/workspace/model_learner.h"
#include "tests/gui/window_fixture.h"
#include "tests/rough/monkey.h"
#include "tests/support/metered_backend.h"

namespace daub::gui {
namespace {

int numberFromEnvironment(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// From the project as it would be saved, by objects that have seen none of the edits. Empty if there is
/// none.
LabelMap freshResult(MainWindow& window, const BackendChoice& backends) try {
    const io::Project project = window.document().snapshot();
    const std::size_t shown = window.document().shown().value();
    const std::shared_ptr<const Image> image = window.document().picture().image;
    const io::ProjectImage& own = project.images[shown];
    const bool wantsOthers = !own.withoutResult && (own.keepsModel || own.strokes.labels().size() < 2);
    if (window.document().volume()) {
        SectionSolver solver(backends);
        solver.setInputs(window.document().volumeInputs(
                             wantsOthers ? VolumeLearner(backends).learn(
                                               project.images, window.document().volume().get(), shown)
                                         : nullptr),
                         window.document().section());
        return solver.labels();
    }
    if (!own.frozen.empty()) {
        return own.frozen.decode().toMap(); // A done image does not follow the settings.
    }
    std::shared_ptr<const TrainedModel> model;
    try {
        if (wantsOthers) {
            model = ModelLearner(backends).learn(project.images, project.parameters, shown);
        }
    } catch (const Error&) {
        model = nullptr; // the image then has only its own strokes
    }
    if (!model && own.strokes.labels().size() < 2) {
        return {};
    }
    Segmenter segmenter(backends);
    segmenter.setInputs({image, own.strokes.decode(image->size()), project.parameters, model});
    return segmenter.labels();
} catch (const Error&) {
    return {};
}

LabelMap resultIn(const Update& update) {
    if (!update.frame || !update.frame->labels) {
        return {};
    }
    const Layer<LabelId>& layer = *update.frame->labels;
    return layer.device.empty() ? layer.host : download(*update.frame->device, layer.device.view());
}

/// Each has an id of its own, and pixels of its own label that no other has.
bool areSound(const MeasuredObjects& shown) {
    LabelMap free = *shown.labels;
    bool sound = true;
    for (ObjectId last = 0; const Object& object : shown.objects) {
        sound = sound && std::exchange(last, object.id) < object.id && !object.runs.empty();
        forEachPixel(object.runs, [&](int x, int y) {
            sound = sound && std::exchange(free(x, y), unpainted) == object.label;
        });
    }
    return sound;
}

class MonkeyTest : public WindowFixture {
protected:
    /// Compares the window's result with a fresh one from `oracle`. Returns whether there is one.
    static bool checkAtRest(Monkey& monkey, const BackendChoice& oracle) {
        monkey.comeToRest();
        if (!monkey.window().document().hasPicture()) {
            return false;
        }
        const LabelMap expected = freshResult(monkey.window(), oracle);
        const LabelMap shown = resultIn(monkey.latestUpdate());
        EXPECT_TRUE(shown == expected)
            << shown.size().area() << " labels shown and " << expected.size().area() << " expected ("
            << monkey.latestUpdate().error << "), after:\n"
            << monkey.trail();
        if (const auto& objects = monkey.window().objects().shown()) {
            EXPECT_TRUE(areSound(*objects)) << monkey.trail();
        }
        return expected.size().area() > 0;
    }

    static void play(Monkey& monkey, int actionCount, const BackendChoice& oracle) {
        constexpr int actionsInRound = 50;
        constexpr int attemptsAtAResult = 6;
        const int roundCount = actionCount / actionsInRound;
        int resultCount = 0;
        for (int round = 0; round < roundCount && !HasFailure(); ++round) {
            for (int action = 0; action < actionsInRound; ++action) {
                monkey.act();
            }
            SCOPED_TRACE("round " + std::to_string(round));
            bool hasResult = checkAtRest(monkey, oracle);
            for (int attempt = 0; attempt < attemptsAtAResult && !hasResult; ++attempt) {
                if (attempt > 0) {
                    monkey.openFile(); // One pixel has no room for two labels.
                    monkey.comeToRest();
                }
                monkey.paintTwoLabels();
                hasResult = checkAtRest(monkey, oracle);
            }
            resultCount += hasResult ? 1 : 0;
        }
        EXPECT_GE(resultCount, roundCount / 4) << "too few rounds ended with a result to compare";
        std::cout << roundCount * actionsInRound << " actions; " << resultCount << " results compared\n";
    }

    const unsigned mSeed = numberFromEnvironment("DAUB_MONKEY_SEED", 1);
    const int mActionCount = numberFromEnvironment("DAUB_MONKEY_ACTIONS", 1000);
};

TEST_F(MonkeyTest, LeavesTheResultOfAFreshSolve) {
    Monkey monkey(bestBackend(), mSeed);
    play(monkey, mActionCount, bestBackend());
}

TEST_F(MonkeyTest, CarriesOnAfterTheGpuFails) {
    const auto meter = std::make_shared<test::Meter>();
    Monkey monkey({test::makeMeteredBackend(makeCpuBackend(), meter), makeCpuBackend(), {}}, mSeed + 1);
    meter->callsUntilFault = Dice(mSeed).between(200, 2000);
    play(monkey, mActionCount / 4, {makeCpuBackend(), nullptr, {}});
    EXPECT_TRUE(meter->faulted);
}

} // namespace
} // namespace daub::gui
