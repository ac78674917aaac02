// Draws two discs on a noisy ground, segments them by a few strokes, and prints each label's area.
#include <daub/daub.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <random>

namespace {

constexpr int width = 320;
constexpr int height = 200;

std::vector<std::uint8_t> drawDiscs() {
    using Colour = std::array<int, 3>;
    std::vector<std::uint8_t> pixels;
    std::minstd_rand noise;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Colour colour = std::hypot(x - 90, y - 100) < 50    ? Colour{200, 60, 40}
                                  : std::hypot(x - 230, y - 100) < 30 ? Colour{40, 80, 200}
                                                                      : Colour{90, 140, 90};
            for (const int value : colour) {
                pixels.push_back(static_cast<std::uint8_t>(value + noise() % 16));
            }
        }
    }
    return pixels;
}

void printAreas(const std::vector<std::uint8_t>& labels) {
    std::cout << "areas of labels 1 to 3:";
    for (const int label : {1, 2, 3}) {
        std::cout << ' ' << std::count(labels.begin(), labels.end(), label);
    }
    std::cout << '\n';
}

} // namespace

int main() try {
    const std::vector<std::uint8_t> pixels = drawDiscs();
    daub::Segmentation segmentation({pixels.data(), width, height, 3});

    segmentation.paint({20, 20}, {300, 20}, 9, 1);
    segmentation.paint({70, 100}, {110, 100}, 9, 2);
    printAreas(segmentation.labels());

    // Only what the new stroke outdates is computed again.
    segmentation.paint({220, 100}, {240, 100}, 9, 3);
    printAreas(segmentation.labels());
    return 0;
} catch (const daub::Exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
