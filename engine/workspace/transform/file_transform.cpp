#include "engine/workspace/transform/file_transform.h"

#include "engine/io/filters/filter_output.h"
#include "engine/io/images/array_file.h"
#include "engine/workspace/transform/grey_array.h"

namespace daub {
namespace {

template <typename T>
PerAxis lengthsOf(const Raster<T>& values) {
    return {values.size().width, values.size().height, values.count()};
}

template <typename T>
Raster<T> transformValues(Backend& backend, const Raster<T>& values, const TransformRequest& request,
                          const TransformPlan& plan) {
    const DeviceRaster<T> uploaded = upload(backend, values);
    const Planes<const T> source = uploaded.view();
    const WaveletFamily family = request.family;
    DeviceRaster<T> result;
    if (plan.pyramid) {
        result = request.inverse ? inverseWaveletTransform(backend, source, family, plan.levels.x,
                                                           {plan.original.x, plan.original.y})
                                 : waveletTransform(backend, source, family, plan.levels.x);
    } else {
        result = request.inverse ? inverseVolumeTransform(backend, source, family, plan.levels, plan.original)
                                 : volumeTransform(backend, source, family, plan.levels);
    }
    return download(backend, result.view());
}

template <typename T>
FilterResult asPicture(const Raster<T>& values, const TransformPlan& plan, bool inverse) {
    FilterResult picture;
    picture.values = Raster<float>(values.size());
    std::ranges::copy(values.values(), picture.values.values().begin());
    picture.shading = inverse ? Shading::Plain : plan.pyramid ? Shading::SubBands : Shading::Signed;
    picture.waveletLevels = plan.levels.x;
    return picture;
}

} // namespace

std::string transformFile(Backend& backend, const std::filesystem::path& input,
                          const std::filesystem::path& output, const TransformRequest& request) {
    io::requireOutputFormat(output, io::filterOutputFormats(filterNamed("wavelet"), {}));
    io::requireDifferentFiles(output, input);
    const GreyArray array =
        io::parseFile(input, [&](io::ByteView file) { return decodeGreyArray(backend, file, request); });
    if (array.dimensions == 3 && !io::hasArrayExtension(output)) {
        throw Error("cannot write " + output.string() + ": for a volume the name must end in .npy or .tif");
    }
    return std::visit(
        [&](const auto& values) {
            TransformPlan plan = planTransform(request, lengthsOf(values), array.dimensions);
            if (request.inverse && !request.original && mayHaveBeenCapped(plan)) {
                if (!array.notedSize) {
                    throw Error("the shape of " + input.string() +
                                " does not tell how many levels it has; give " +
                                "--size with the size before the transform");
                }
                TransformRequest sized = request;
                sized.original = array.notedSize;
                plan = planTransform(sized, lengthsOf(values), array.dimensions);
            }
            const auto result = transformValues(backend, values, request, plan);
            if (io::hasArrayExtension(output)) {
                io::Bytes file = io::encodeArray(output, result, array.dimensions, array.calibration);
                if (!request.inverse &&
                    mayHaveBeenCapped(planTransform(request, lengthsOf(result), array.dimensions))) {
                    const std::string note = std::string(sizeNote) + joinAxes(plan.original, 3, "x") + '\n';
                    file.insert(file.end(), note.begin(), note.end());
                }
                io::PendingFile(output, file).commit();
            } else {
                io::writeFilterResult(output, asPicture(result, plan, request.inverse));
            }
            return summariseTransform(plan, request, lengthsOf(result));
        },
        array.values);
}

} // namespace daub
