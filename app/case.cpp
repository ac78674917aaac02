#include "app/case.h"

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/image_file.h"
#include "engine/io/label_file.h"

#include <chrono>
#include <cmath>

namespace daub::app {

void requireNotAnInput(const std::filesystem::path& output, const CaseFiles& files) {
    for (const std::filesystem::path& input : {files.image, files.scribbles}) {
        if (io::isSameFile(output, input)) {
            throw Error("writing " + output.string() + " would overwrite the input " + input.string());
        }
    }
}

void requireSeparateReport(const std::filesystem::path& report, const CaseFiles& files) {
    requireNotAnInput(report, files);
    if (weakly_canonical(absolute(report)) == weakly_canonical(absolute(files.output))) {
        throw Error("the report and the label map cannot both be " + report.string());
    }
}

CaseInput loadCase(const CaseFiles& files) {
    requireNotAnInput(files.output, files);
    auto image = std::make_shared<const Image>(io::readImage(files.image));
    Scribbles scribbles(io::readScribbles(files.scribbles, image->size()));
    if (scribbles.labels().empty()) {
        throw Error("nothing is painted in " + files.scribbles.string() + ": every pixel is 0");
    }
    return {std::move(image), std::move(scribbles)};
}

CaseResult solveCase(Segmenter& segmenter, const CaseInput& input) {
    const auto start = std::chrono::steady_clock::now();
    segmenter.setImage(input.image);
    segmenter.setScribbles(input.scribbles);
    LabelMap labels = segmenter.labels();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {.labels = std::move(labels),
            .painted = input.scribbles.labels(),
            .progress = segmenter.progress(),
            .device = segmenter.device(),
            .notice = segmenter.notice(),
            .seconds = elapsed.count()};
}

std::string summarise(const CaseResult& result) {
    const std::string labels =
        result.painted.size() == 1
            ? "only label " + std::to_string(result.painted[0]) + " is painted, so it fills the image"
            : std::to_string(result.painted.size()) + " labels";
    return labels + ", " + std::to_string(std::lround(1000 * result.seconds)) + " ms" +
           (result.notice.empty() ? "" : ". " + result.notice);
}

} // namespace daub::app
