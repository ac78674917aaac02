#include "engine/workspace/transform/transform_plan.h"

#include "engine/base/error.h"

namespace daub {

std::string joinAxes(PerAxis numbers, int count, const std::string& separator) {
    return std::to_string(numbers.x) + (count > 1 ? separator + std::to_string(numbers.y) : "") +
           (count > 2 ? separator + std::to_string(numbers.z) : "");
}

TransformPlan planTransform(const TransformRequest& request, PerAxis stored, int dimensions) {
    PerAxis original = request.inverse ? request.original.value_or(stored) : stored;
    original = {original.x, original.y > 0 ? original.y : stored.y, original.z > 0 ? original.z : stored.z};
    const PerAxis wanted =
        request.axisLevels.value_or(PerAxis{request.levels, request.levels, request.levels});
    if (dimensions == 2 && !request.axisLevels) {
        if (original.z != 1) {
            throw Error("the coefficients are of an image, not of a volume of " +
                        joinAxes(original, 3, " x "));
        }
        const int levels = cappedLevels(request.levels, Size{original.x, original.y});
        return {dimensions, true, original, wanted, {levels, levels, 0}};
    }
    return {dimensions,
            false,
            original,
            wanted,
            {cappedLevels(wanted.x, original.x), cappedLevels(wanted.y, original.y),
             cappedLevels(wanted.z, original.z)}};
}

bool mayHaveBeenCapped(const TransformPlan& plan) {
    const auto isFull = [](int length, int levels) { return levels > 1 && length == 1 << levels; };
    return isFull(plan.original.x, plan.levels.x) || isFull(plan.original.y, plan.levels.y) ||
           isFull(plan.original.z, plan.levels.z);
}

std::string summariseTransform(const TransformPlan& plan, const TransformRequest& request, PerAxis written) {
    const int levelCount = plan.pyramid ? 1 : plan.dimensions;
    const std::string levels = joinAxes(plan.levels, levelCount, ", ");
    const std::string wanted = joinAxes(plan.wanted, levelCount, ", ");
    std::string summary = joinAxes(written, plan.dimensions, " x ") + ", levels " + levels;
    if (levels != wanted) {
        summary += " (capped from " + wanted + " by the size)";
    }
    if (written != plan.original) {
        summary +=
            ", padded (the inverse needs --size " + joinAxes(plan.original, plan.dimensions, "x") + ")";
    }
    if (plan.dimensions == 3 && !request.inverse && (plan.original.x == 3 || plan.original.x == 4)) {
        summary += ", read as a volume and not as colour";
    }
    return summary;
}

} // namespace daub
