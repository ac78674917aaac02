#include "tests/support/scenes.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace daub::test {

Scene sceneOf(LabelMap truth, double noise) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> jitter(-noise, noise);
    Raster<float> samples(truth.size(), 3);
    for (int channel = 0; channel < 3; ++channel) {
        // A shuffle of the ids, whose base-7 digits give every label a colour of its own.
        const int digit = std::array{1, 7, 49}[channel];
        std::ranges::transform(truth.values(), samples.view().row(0, channel), [&](LabelId id) {
            return static_cast<float>(0.1 + 0.13 * (id * 157 % 343 / digit % 7) + jitter(random));
        });
    }
    const Size size = truth.size();
    return {std::make_shared<const Image>(std::move(samples), ColourModel::Srgb), LabelStore(size),
            std::move(truth)};
}

Scene discScene(Size size, std::span<const LabelId> ids) {
    const double spacing = size.width / static_cast<double>(ids.size() - 1);
    const double radius = 0.33 * std::min<double>(spacing, size.height);
    const auto centreOf = [&](std::size_t index) {
        return Position{(static_cast<double>(index) - 0.5) * spacing, 0.55 * size.height};
    };
    LabelMap truth(size, 1, ids[0]);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto index = static_cast<std::size_t>(x / spacing) + 1;
            if (std::hypot(x + 0.5 - centreOf(index).x, y + 0.5 - centreOf(index).y) < radius) {
                truth(x, y) = ids[index];
            }
        }
    }
    Scene scene = sceneOf(std::move(truth));
    const double brush = radius / 5;
    scene.scribbles.paint({0, 0.08 * size.height}, {1.0 * size.width, 0.08 * size.height}, brush, ids[0]);
    for (std::size_t index = 1; index < ids.size(); ++index) {
        const Position centre = centreOf(index);
        scene.scribbles.paint({centre.x - radius / 2, centre.y}, {centre.x + radius / 2, centre.y}, brush,
                              ids[index]);
    }
    return scene;
}

Scene discScene(Size size) {
    return discScene(size, std::array<LabelId, 3>{3, 7, 200});
}

Scene grainScene(unsigned seed, int grains, const std::function<double(double, Position)>& light) {
    constexpr Size size{200, 150};
    std::mt19937 random(seed);
    LabelStore regions(LabelMap(size, 1, 1));
    // One in each of 4 x 4 fields, so that none touch.
    for (int grain = 0; grain < grains; ++grain) {
        const Point field{grain % 4, grain / 4};
        const Position centre{50.0 * field.x + 20 + static_cast<double>(random() % 10),
                              37.0 * field.y + 17 + static_cast<double>(random() % 5)};
        regions.paint(centre, centre, 22, 2);
    }
    Scene scene{nullptr, LabelStore(size), regions.toMap()};
    Raster<float> samples(size);
    std::normal_distribution<double> noise(0, 0.015);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double value = (scene.truth(x, y) == 2 ? 0.55 : 0.4) + noise(random);
            samples(x, y) = static_cast<float>(
                light ? light(value, {1.0 * x / size.width, 1.0 * y / size.height}) : value);
        }
    }
    scene.image = std::make_shared<const Image>(std::move(samples), ColourModel::Channels);
    scene.scribbles.paint({10, 37}, {90, 37}, 3, 1);
    scene.scribbles.paint({22, 19}, {27, 19}, 5, 2);
    scene.scribbles.paint({72, 19}, {77, 19}, 5, 2);
    return scene;
}

Parameters presetParameters(std::string_view key) {
    return std::ranges::find(presets(), key, &Preset::key)->parameters;
}

Parameters builtInParameters() {
    Parameters parameters = presetParameters("auto");
    parameters.encoders = Encoders::None;
    return parameters;
}

void load(Segmenter& segmenter, const Scene& scene, const Parameters& parameters) {
    segmenter.setInputs({scene.image, scene.scribbles, parameters});
}

LabelMap segment(const BackendChoice& backends, const Scene& scene, const Parameters& parameters) {
    Segmenter segmenter(backends);
    load(segmenter, scene, parameters);
    return segmenter.labels();
}

testing::AssertionResult sameRegions(const LabelMap& actual, const LabelMap& expected, int margin) {
    const Size size = expected.size();
    if (actual.size() != size) {
        return testing::AssertionFailure() << "the sizes differ";
    }
    const auto nearBoundary = [&](int x, int y) {
        const Rect around = Rect{x - margin, y - margin, 2 * margin + 1, 2 * margin + 1}.clippedTo(size);
        for (int row = around.y; row < around.bottom(); ++row) {
            if (std::count(&expected(around.x, row), &expected(around.x, row) + around.width,
                           expected(x, y)) < around.width) {
                return true;
            }
        }
        return false;
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (actual(x, y) != expected(x, y) && !nearBoundary(x, y)) {
                return testing::AssertionFailure()
                       << +actual(x, y) << " is not " << +expected(x, y) << " at (" << x << ", " << y << ")";
            }
        }
    }
    return testing::AssertionSuccess();
}

} // namespace daub::test
