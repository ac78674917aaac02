#include "engine/cues/density/sampling.h"

#include "engine/base/parallel.h"
#include "engine/base/scramble.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace daub {
namespace {

constexpr int topRank = 64;

struct Entrant {
    Sample sample;
    std::uint64_t lot;
    int rounds = 0; ///< It drew the lowest lot of its stroke in a square of side 2^rounds.

    /// Lower is better.
    std::pair<int, std::uint64_t> order() const { return {-rounds, lot}; }
};

/// Plays one round: of the candidates in each square of side 2^round, the lowest lot goes on.
/// Both the candidates and the winners are ordered by the row of their square.
std::vector<Entrant> playRound(const std::vector<Entrant>& players, int round, std::vector<Entrant>& losers) {
    const auto [leftmost, rightmost] =
        std::ranges::minmax(players, {}, [](const Entrant& player) { return player.sample.pixel.x; });
    const int firstColumn = leftmost.sample.pixel.x >> round;
    constexpr std::size_t vacant = std::numeric_limits<std::size_t>::max();
    std::vector<std::size_t> holders((rightmost.sample.pixel.x >> round) - firstColumn + 1, vacant);

    std::vector<Entrant> winners;
    winners.reserve(players.size() / 2);
    for (Entrant player : players) {
        const Point pixel = player.sample.pixel;
        std::size_t& holder = holders[(pixel.x >> round) - firstColumn];
        if (holder == vacant || winners[holder].sample.pixel.y >> round != pixel.y >> round) {
            holder = winners.size();
            winners.push_back(player);
            continue;
        }
        if (player.lot < winners[holder].lot) {
            std::swap(player, winners[holder]);
        }
        player.rounds = round - 1;
        losers.push_back(player);
    }
    return winners;
}

/// Those of a stroke's pixels that could be among the `budget` best.
std::vector<Entrant> rankStroke(const Stroke& stroke, int index, std::size_t budget) {
    // So many of each stroke come first, however short it is.
    constexpr std::size_t guaranteed = 4;
    std::vector<Entrant> players;
    players.reserve(stroke.size());
    for (const Point pixel : stroke) {
        players.push_back({{pixel, index}, scramble(pixel)});
    }
    std::vector<Entrant> out;
    for (int round = 1; players.size() > 1; ++round) {
        players = playRound(players, round, out);
        if (players.size() >= budget) {
            out.clear();
        }
    }
    out.push_back(players.front());
    out.back().rounds = topRank;
    const std::size_t promoted = std::min(guaranteed, out.size());
    std::ranges::partial_sort(out, out.begin() + static_cast<std::ptrdiff_t>(promoted), {}, &Entrant::order);
    for (std::size_t place = 0; place < promoted; ++place) {
        out[place].rounds = topRank - static_cast<int>(place);
    }
    return out;
}

/// Z-order, compared without interleaving the bits.
bool precedesInZOrder(const Sample& a, const Sample& b) {
    const int dx = a.pixel.x ^ b.pixel.x;
    const int dy = a.pixel.y ^ b.pixel.y;
    return dy < dx && dy < (dx ^ dy) ? a.pixel.x < b.pixel.x : a.pixel.y < b.pixel.y;
}

} // namespace

std::vector<Sample> chooseSamples(std::span<const Stroke> strokes, std::size_t budget) {
    std::vector<std::vector<Entrant>> byStroke(strokes.size());
    forEachIndex(static_cast<int>(strokes.size()),
                 [&](int index) { byStroke[index] = rankStroke(strokes[index], index, budget); });
    // Only the last rounds' players can be chosen.
    std::array<std::size_t, topRank + 1> lasting{};
    for (const std::vector<Entrant>& some : byStroke) {
        std::ranges::for_each(some, [&](const Entrant& entrant) { ++lasting[entrant.rounds]; });
    }
    int leastRounds = topRank;
    for (std::size_t count = lasting[leastRounds]; count < budget && leastRounds > 0;) {
        count += lasting[--leastRounds];
    }
    std::vector<Entrant> ranked;
    for (const std::vector<Entrant>& some : byStroke) {
        std::ranges::copy_if(some, std::back_inserter(ranked),
                             [&](const Entrant& entrant) { return entrant.rounds >= leastRounds; });
    }
    if (ranked.size() > budget) {
        std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(budget), {},
                                 &Entrant::order);
        ranked.resize(budget);
    }
    std::vector<Sample> samples(ranked.size());
    std::ranges::transform(ranked, samples.begin(), &Entrant::sample);
    std::ranges::sort(samples, precedesInZOrder);
    return samples;
}

} // namespace daub
