#include "engine/cpu/cpu_backend.h"
#include "tests/support/backend_test.h"
#include "tests/support/scenes.h"

namespace daub::test {
namespace {

using DisplayTest = BackendTest;

TEST_P(DisplayTest, AreasMatchAPlainCount) {
    for (const Size size : awkwardSizes) {
        LabelMap labels = convert<LabelId>(randomGrid(size, 1, 0, 255.9, 1));
        std::fill_n(labels.values().begin(), size.area() / 2, 255);
        LabelAreas expected{};
        for (const LabelId id : labels.values()) {
            ++expected[id];
        }
        EXPECT_EQ(backend().countLabels(upload(backend(), labels).view()), expected);
    }
}

TEST_P(DisplayTest, FramesAreCoarseWhileSolvingAndOutliveLaterEdits) {
    const Scene scene = discScene({400, 230});
    Parameters parameters;
    parameters.features.detail = 0.01;
    Segmenter segmenter(choice());
    load(segmenter, scene, parameters);
    EXPECT_FALSE(segmenter.frame({}).labels.has_value());
    while (!segmenter.hasResult()) {
        segmenter.advance();
    }
    EXPECT_EQ(segmenter.frame({}).labels->cell, 3);

    const LabelMap labels = segmenter.labels();
    const Frame onHost = segmenter.frame({});
    const Frame onDevice = segmenter.frame({.delivery = Delivery::Device});
    load(segmenter, discScene());
    segmenter.settle();
    EXPECT_EQ(onHost.labels->cell, 1);
    EXPECT_EQ(onHost.labels->host, labels);
    EXPECT_EQ(download(backend(), onDevice.labels->device.view()), labels);
    EXPECT_EQ(onHost.areas[7], std::ranges::count(labels.values(), 7));
}

TEST_P(DisplayTest, FieldsAndProbesShowTheModel) {
    const Scene scene = discScene();
    Segmenter segmenter(choice());
    load(segmenter, scene);
    segmenter.settle();
    const Point inDisc{30, 44};
    const Point outside{60, 10};
    Palette palette{};
    palette[7] = {10, 20, 30, 255};
    const auto pixel = [&](Field field, LabelId label, Point where) {
        return segmenter.frame({field, label, palette}).field->host(where.x, where.y);
    };
    EXPECT_EQ(pixel(Field::Likelihood, 7, inDisc).red, 255);
    EXPECT_EQ(pixel(Field::Likelihood, 7, outside).red, 0);
    EXPECT_EQ(pixel(Field::Likelihood, 8, inDisc).red, 0);
    EXPECT_EQ(pixel(Field::SoftSolution, 0, inDisc).blue, 30);

    const Grid weight = reference::edgeWeight(reference::lab(convert<double>(scene.image->samples())), 0.85);
    EXPECT_NEAR(pixel(Field::EdgeWeight, 0, inDisc).green, 255 * weight(inDisc.x, inDisc.y), 0.51);

    const Probe probe = segmenter.probe(inDisc).value();
    EXPECT_EQ(probe.result, 7);
    EXPECT_NEAR(probe.edgeWeight, weight(inDisc.x, inDisc.y), 1e-4);
    ASSERT_EQ(probe.labels.size(), 3U);
    EXPECT_EQ(probe.labels[1].id, 7);
    EXPECT_NEAR(probe.labels[1].likelihood, 1, 1e-3);
    EXPECT_NEAR(probe.labels[1].membership, 1, 1e-3);
    EXPECT_FALSE(segmenter.probe({120, 0}).has_value());
}

DAUB_TEST_ON_BOTH_BACKENDS(DisplayTest);

TEST(Previews, ComeFirstForLargeGridsAndLeaveTheResultAlone) {
    const Scene scene = discScene({1100, 600});
    const Parameters materials = presetParameters("materials");
    const BackendChoice cpu{makeCpuBackend(), nullptr, {}};
    Segmenter segmenter(cpu, Segmenter::Previews::On);
    load(segmenter, scene, materials);
    while (!segmenter.hasResult()) {
        segmenter.advance();
    }
    EXPECT_EQ(segmenter.progress().iterations, 0);
    const Frame preview = segmenter.frame({});
    EXPECT_EQ(preview.labels->cell, 6);
    EXPECT_EQ(preview.labels->host(275 / 6, 300 / 6), 7);
    EXPECT_EQ(segmenter.probe({275, 300})->result, 7);

    while (segmenter.progress().busy()) {
        segmenter.advance();
    }
    EXPECT_EQ(segmenter.frame({}).labels->host, segment(cpu, scene, materials));
}

} // namespace
} // namespace daub::test
