#pragma once

#include <QRandomGenerator>

#include <iterator>

namespace daub::gui {

class Dice {
public:
    explicit Dice(unsigned seed) : mGenerator(seed) {}

    /// Both ends are possible.
    int between(int least, int most) { return mGenerator.bounded(least, most + 1); }
    bool oneIn(int count) { return between(1, count) == 1; }
    template <typename Range>
    auto oneOf(const Range& choices) {
        return *std::next(std::begin(choices), between(0, static_cast<int>(std::size(choices)) - 1));
    }

private:
    QRandomGenerator mGenerator;
};

} // namespace daub::gui
