#pragma once

#include "gui/canvas/tool.h"

#include <functional>
#include <utility>
#include <vector>

namespace daub::gui {

/// Follows one drag, and hands over its path.
class LineTool : public Tool {
public:
    enum class Shape { Freehand, Straight };
    using Use = std::function<void(std::vector<Position> path)>;

    LineTool(Shape shape, Use use) : mShape(shape), mUse(std::move(use)) {}

    void press(Position position) override { mPath = {position}; }
    void drag(Position position) override {
        mPath.resize(mShape == Shape::Straight ? 1 : mPath.size());
        mPath.push_back(position);
    }
    void release() override {
        if (std::vector<Position> path = std::exchange(mPath, {}); path.size() > 1) {
            mUse(std::move(path));
        }
    }
    std::span<const Position> corners() const override { return mPath; }
    bool closesShape() const override { return false; }

    /// For a drag that has ended without a release.
    void cancel() { mPath.clear(); }

private:
    Shape mShape;
    Use mUse;
    std::vector<Position> mPath;
};

} // namespace daub::gui
