// A back end may have a form of its own for a job. Each is compared with the job as it is written.
#include "engine/compute/formulas/fusion_jobs.h"
#include "tests/support/backend_test.h"

namespace daub::test {
namespace {

class JobFormsTest : public BackendTest {
protected:
    /// `makeJob(random)` makes it from `random(size, count)`, and returns it with the planes that it writes.
    template <typename MakeJob>
    void expectAsWritten(Size extent, int planes, MakeJob makeJob) {
        std::vector<Raster<float>> onHost;
        const auto [written, expected] = makeJob([&](Size size, int count) {
            return onHost.emplace_back(convert<float>(randomGrid(size, count, 0, 2, onHost.size()))).view();
        });
        for (int plane = 0; plane < planes; ++plane) {
            for (int y = 0; y < extent.height; ++y) {
                for (int x = 0; x < extent.width; ++x) {
                    written(x, y, plane);
                }
            }
        }
        Raster<float> wanted(expected.size, expected.count);
        copyPixels(expected, wanted.view());

        std::vector<DeviceRaster<float>> onDevice;
        const auto [job, result] = makeJob([&](Size size, int count) {
            return onDevice.emplace_back(toDevice(randomGrid(size, count, 0, 2, onDevice.size()))).view();
        });
        backend().run(job, extent, planes);
        EXPECT_TRUE(near(fromDevice(result), convert<double>(wanted), 1e-5));
    }

    static constexpr std::array sizes{Size{1, 1}, Size{1, 37}, Size{45, 1}, Size{32, 16}, Size{301, 9}};
};

TEST_P(JobFormsTest, DoublingAndWeighing) {
    for (const Size size : sizes) {
        const Size half = size.coarsened(2);
        for (const bool adds : {false, true}) {
            expectAsWritten(half, 2, [&](auto random) {
                const DoubleJob job{random(half, 2), adds, random(size, 2)};
                return std::pair(job, job.target);
            });
        }
        expectAsWritten(half, 1, [&](auto random) {
            const WeighOpinionsJob job{random(size, OpinionsJob::weighed), random(half, OpinionsJob::weighed),
                                       random(size, 1)};
            return std::pair(job, job.score);
        });
    }
}

TEST_P(JobFormsTest, FinalScores) {
    constexpr int labels = 2;
    for (const Size size : sizes) {
        for (const int cell : {1, 2, 3, 20}) {
            const Size fine = size.coarsened(cell);
            expectAsWritten(fine, labels, [&](auto random) {
                const FloatPlanes densities = random(size, labels);
                const FinalScoresJob job{{random(fine, 5 * labels), labels},
                                         {densities, 1, densities},
                                         random(size, 3),
                                         {{random(fine, 6 * labels), 2 * labels}},
                                         cell,
                                         random(size, labels)};
                return std::pair(job, job.target);
            });
        }
    }
}

TEST_P(JobFormsTest, Paths) {
    for (const Size size : sizes) {
        for (const bool alongRows : {false, true}) {
            expectAsWritten({alongRows ? size.height : size.width, 1}, 2, [&](auto random) {
                const ExtendPathsJob job{{random(size, 2 * StartPathsJob::ChannelCount), 2}, alongRows};
                return std::pair(job, job.paths.planes);
            });
        }
    }
}

TEST_P(JobFormsTest, HalvedOpinionsAreTheMeansOfTheWholeOnes) {
    for (const Size size : sizes) {
        const DeviceRaster<float> values = toDevice(randomGrid(size, 14, -3, 3, 1));
        const auto two = [&](int index) { return values.view().slice(index, 2); };
        const auto contest = [&](int index) { return Contest{two(index), 1, two(index + 3)}; };
        const DeviceRaster<LabelId> strokes =
            upload(backend(), convert<LabelId>(randomGrid(size, 1, 0, 3, 2)));
        DeviceRaster<float> whole = poisoned(size, OpinionsJob::count);
        OpinionsJob job{contest(0), two(1),     two(2),     two(3),      two(4),
                        contest(5), contest(6), contest(7), contest(8),  strokes.view(),
                        two(9),     two(10),    two(11),    0.5F,        0.75F,
                        0.25F,      1,          2,          whole.view()};
        DeviceRaster<float> expected = poisoned(size.coarsened(2), whole.count());
        backend().run(job, size);
        backend().run(HalveJob{whole.view(), 1, expected.view()}, expected.size(), whole.count());
        DeviceRaster<float> halved = poisoned(expected.size(), whole.count());
        job.target = halved.view();
        backend().run(HalvedOpinionsJob{job}, halved.size());
        EXPECT_TRUE(near(fromDevice(halved.view()), fromDevice(expected.view()), 1e-6));
    }
}

DAUB_TEST_ON_EVERY_INSTRUCTION_SET(JobFormsTest);

} // namespace
} // namespace daub::test
