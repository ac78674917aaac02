#include "engine/io/project/objects_json.h"

#include "engine/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace daub::io {
namespace {

constexpr ObjectId highestObjectId = std::numeric_limits<ObjectId>::max();
constexpr double farthestPixel = 250e6;
constexpr std::array<std::string_view, 3> markKinds{"seed", "outline", "deletion"};
constexpr std::array<std::string_view, 3> tracingFormats{"mask", "coco", "yolo"};

/// For each run: its row and its first column as steps from the run before, and its length.
nlohmann::ordered_json runsAsJson(const Runs& runs) {
    std::vector<int> numbers;
    for (PixelRun last; const PixelRun& run : runs) {
        numbers.insert(numbers.end(), {run.y - last.y, run.begin - last.begin, run.end - run.begin});
        last = run;
    }
    return numbers;
}

Runs readRuns(const JsonField& json, std::size_t fewest) {
    const std::vector<double> numbers = json.numbers();
    const auto isIndex = [](double number) {
        return number >= 0 && number <= farthestPixel && number == std::floor(number);
    };
    Runs runs;
    for (PixelRun last{0, 0, -1}; 3 * runs.size() + 2 < numbers.size(); last = runs.back()) {
        const double* steps = &numbers[3 * runs.size()];
        const double y = last.y + steps[0];
        const double begin = last.begin + steps[1];
        if (!isIndex(y) || !isIndex(begin) || !isIndex(begin + steps[2]) || steps[2] < 1 || y < last.y ||
            (y == last.y && begin <= last.end)) {
            break;
        }
        runs.push_back({static_cast<int>(y), static_cast<int>(begin), static_cast<int>(begin + steps[2])});
    }
    if (3 * runs.size() != numbers.size() || runs.size() < fewest) {
        throw json.mustBe("runs of pixels in reading order");
    }
    return runs;
}

template <typename Enum>
Enum readWord(const JsonField& json, const std::array<std::string_view, 3>& words) {
    const auto* found = std::ranges::find(words, json.text());
    if (found == words.end()) {
        throw json.mustBe(listOfChoices(words));
    }
    return static_cast<Enum>(found - words.begin());
}

/// Any but 0 may occur only once.
ObjectId readObjectId(const JsonField& json, ObjectId least, std::set<ObjectId>& taken) {
    const auto id = static_cast<ObjectId>(json.wholeNumber(least, highestObjectId));
    if (id != 0 && !taken.insert(id).second) {
        throw json.mustBe("different from the other objects' ids");
    }
    return id;
}

LabelId readLabelId(const JsonField& json) {
    return static_cast<LabelId>(json.at("label").integer(1, labelIdCount - 1));
}

nlohmann::ordered_json tracingAsJson(const Tracing& tracing) {
    auto polygons = nlohmann::ordered_json::array();
    for (const std::vector<Position>& polygon : tracing.polygons) {
        auto& numbers = polygons.emplace_back(nlohmann::ordered_json::array());
        for (const Position vertex : polygon) {
            numbers.push_back(vertex.x);
            numbers.push_back(vertex.y);
        }
    }
    return {{"format", tracingFormats[static_cast<int>(tracing.format)]},
            {"polygons", polygons},
            {"crowd", tracing.isCrowd}};
}

Tracing readTracing(const JsonField& json) {
    Tracing tracing{
        readWord<Tracing::Format>(json.at("format"), tracingFormats), {}, json.at("crowd").flag()};
    for (const JsonField& polygon : json.elementsAt("polygons")) {
        tracing.polygons.push_back(pairedUp(polygon.numbers()));
    }
    return tracing;
}

} // namespace

Bytes encodeObjects(const Objects& objects) {
    auto list = nlohmann::ordered_json::array();
    for (const Object& object : objects) {
        list.push_back({{"id", object.id}, {"label", object.label}, {"runs", runsAsJson(object.runs)}});
        if (object.tracing) {
            list.back()["tracing"] = tracingAsJson(*object.tracing);
        }
    }
    return jsonBytes({{"objects", list}});
}

Objects decodeObjects(ByteView text) {
    Objects objects;
    std::set<ObjectId> taken;
    for (const JsonField& json : JsonField::parse(text).at("objects").elements()) {
        const std::optional<JsonField> tracing = json.find("tracing");
        objects.push_back({readObjectId(json.at("id"), 0, taken), readLabelId(json),
                           readRuns(json.at("runs"), 1),
                           tracing ? std::make_shared<const Tracing>(readTracing(*tracing)) : nullptr});
    }
    return objects;
}

nlohmann::ordered_json retouchAsJson(const Retouch& retouch) {
    auto marks = nlohmann::ordered_json::array();
    for (const auto& [kind, id, label, runs, spared] : retouch.marks) {
        marks.push_back({{"kind", markKinds[static_cast<int>(kind)]},
                         {"id", id},
                         {"label", label},
                         {"runs", runsAsJson(runs)},
                         {"spared", spared}});
    }
    return {{"marks", marks}, {"band", runsAsJson(retouch.band)}};
}

Retouch readRetouch(const JsonField& json) {
    json.allowOnly({"marks", "band"});
    Retouch retouch{{}, readRuns(json.at("band"), 0)};
    std::set<ObjectId> taken;
    for (const JsonField& mark : json.elementsAt("marks")) {
        retouch.marks.push_back({readWord<ObjectMark::Kind>(mark.at("kind"), markKinds),
                                 readObjectId(mark.at("id"), 1, taken), readLabelId(mark),
                                 readRuns(mark.at("runs"), 1)});
        for (const JsonField& id : mark.elementsAt("spared")) {
            retouch.marks.back().spared.push_back(static_cast<ObjectId>(id.wholeNumber(1, highestObjectId)));
        }
    }
    return retouch;
}

nlohmann::ordered_json rosterAsJson(const Roster& roster) {
    std::vector<std::int64_t> numbers;
    for (const auto& [id, pixel] : roster.anchors) {
        numbers.insert(numbers.end(), {id, pixel.x, pixel.y});
    }
    return {{"highest", roster.highest}, {"anchors", numbers}};
}

Roster readRoster(const JsonField& json) {
    json.allowOnly({"highest", "anchors"});
    Roster roster{{}, static_cast<ObjectId>(json.at("highest").wholeNumber(0, highestObjectId))};
    const std::vector<double> numbers = json.at("anchors").numbers();
    for (std::size_t first = 0; first < numbers.size(); first += 3) {
        const double* entry = &numbers[first];
        if (first + 3 > numbers.size() || entry[0] < 1 || entry[0] > roster.highest ||
            std::max(std::abs(entry[1]), std::abs(entry[2])) > farthestPixel) {
            throw json.at("anchors").mustBe("an id up to the highest, an x and a y for each object");
        }
        roster.anchors.push_back(
            {static_cast<ObjectId>(entry[0]), {static_cast<int>(entry[1]), static_cast<int>(entry[2])}});
    }
    return roster;
}

} // namespace daub::io
