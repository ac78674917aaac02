#include "app/cli/score_table.h"

#include "app/cli/console.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <unicode/unistr.h>

namespace daub::app {
namespace {

using TableRow = std::vector<std::string>;

std::string withDecimals(double value, int decimals) {
    return io::formatNumber(value, std::chars_format::fixed, decimals);
}

std::string percentage(double share) {
    return withDecimals(100 * share, 1) + "%";
}

std::size_t characterCount(const std::string& utf8) {
    return icu::UnicodeString::fromUTF8(utf8).countChar32();
}

/// The first column goes to the left and the others to the right.
std::string aligned(const std::vector<TableRow>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characterCount(row[column]));
        }
    }
    std::string text;
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - characterCount(row[column]), ' ');
            text += column == 0 ? row[column] + padding : "  " + padding + row[column];
        }
        text += '\n';
    }
    return text;
}

std::string objectTable(std::span<const std::string> names, std::span<const Evaluation> evaluations,
                        const Overall& overall) {
    if (!overall.objects) {
        return {};
    }
    std::vector<TableRow> rows{{"case", "objects", "true", "object F1", "count error"}};
    const auto addRow = [&](const std::string& name, const ObjectScore& score) {
        rows.push_back({printable(name), std::to_string(score.found), std::to_string(score.expected),
                        formatScore(score.f1), percentage(score.countError)});
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        addRow(names[index], evaluations[index].objects.value_or(ObjectScore()));
    }
    addRow("sums, mean, median", *overall.objects);
    return '\n' + aligned(rows);
}

std::string correctionTables(const CorrectionMeans& means) {
    std::vector<TableRow> curve{{"corrections", "mean Dice"}};
    for (std::size_t made = 0; made < means.dice.size(); ++made) {
        curve.push_back({std::to_string(made), formatScore(means.dice[made])});
    }
    return '\n' + aligned(curve) + '\n' +
           aligned({{"corrections made", std::to_string(means.count)},
                    {"that lower Dice", percentage(means.lowering)},
                    {"that lower it by more than " + io::formatNumber(clearFallInDice),
                     percentage(means.clearlyLowering)},
                    {"that touch a wrong region", percentage(means.onErrors)},
                    {"mean share of it claimed", percentage(means.claimed)},
                    {"mean pixels spoiled far away", withDecimals(means.spoiled, 1)},
                    {"mean ms", withDecimals(1000 * means.seconds, 1)}});
}

} // namespace

std::string formatScore(double score) {
    return withDecimals(score, 4);
}

std::string scoreTable(std::span<const std::string> names, std::span<const Evaluation> evaluations,
                       const Overall& overall) {
    const std::optional<CorrectionMeans>& corrections = overall.corrections;
    std::vector<TableRow> rows{{"case", "Dice", "IoU", "boundary", "ms", "corrected"}};
    const auto addRow = [&](const std::string& name, const Score& first, double seconds, double corrected) {
        rows.push_back({printable(name), formatScore(first.dice), formatScore(first.iou),
                        formatScore(first.boundary), withDecimals(1000 * seconds, 1),
                        formatScore(corrected)});
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Evaluation& evaluation = evaluations[index];
        addRow(names[index], evaluation.first, evaluation.seconds, evaluation.last().dice);
    }
    addRow("mean of " + std::to_string(overall.cases), overall.first, overall.seconds,
           corrections ? corrections->dice.back() : overall.first.dice);
    if (corrections) {
        return aligned(rows) + objectTable(names, evaluations, overall) + correctionTables(*corrections);
    }
    for (TableRow& row : rows) {
        row.pop_back();
    }
    return aligned(rows) + objectTable(names, evaluations, overall);
}

} // namespace daub::app
