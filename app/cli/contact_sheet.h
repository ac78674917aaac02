#pragma once

#include "engine/data/image.h"
#include "engine/data/label_store.h"
#include "engine/io/files/file.h"
#include "engine/workspace/evaluation/score.h"

#include <QImage>

#include <map>

namespace daub::app {

/// A picture of the cases with the lowest Dice, the worst on top: strokes, truth, result and errors.
class ContactSheet {
public:
    /// Qt paints no picture that is taller than this many of the tallest rows.
    static constexpr int mostCases = 64;

    explicit ContactSheet(std::size_t cases) : mCases(cases) {}

    /// Keeps a small picture of the case for as long as it is among the worst.
    void add(const std::string& name, const Score& score, const Image& image, const LabelStore& strokes,
             const LabelMap& truth, const LabelMap& result);

    /// Needs no display, but there must be no other Qt application object.
    io::Bytes png() const;

private:
    struct Row {
        QString name;
        QString scores;
        std::vector<QImage> panels;
    };

    std::size_t mCases;
    std::multimap<double, Row> mByDice;
};

} // namespace daub::app
