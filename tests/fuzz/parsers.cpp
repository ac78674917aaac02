// libFuzzer's way into the parser that DAUB_FUZZ_TARGET names. Any exception but Error is a finding.
#include "engine/io/arrays/array_source.h"
#include "engine/io/files/text.h"
#include "engine/io/files/zip_archive.h"
#include "engine/io/filters/filter_file.h"
#include "engine/io/images/image_file.h"
#include "engine/io/images/npy.h"
#include "engine/io/images/tiff/tiff_handle.h"
#include "engine/io/project/journal.h"
#include "engine/io/project/journal_records.h"
#include "engine/io/project/label_runs.h"
#include "engine/io/project/project_file.h"
#include "tests/support/scratch_folder.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace daub::io {
namespace {

/// Mutations would never get past checksums, so an input may be the parts of a file, to be wrapped here.
std::vector<ByteView> partsOf(ByteView input) {
    constexpr std::string_view separator = "<PART>";
    std::vector<ByteView> parts;
    for (std::size_t end = 0; (end = asText(input).find(separator)) != std::string_view::npos;) {
        parts.push_back(input.first(end));
        input = input.subspan(end + separator.size());
    }
    parts.push_back(input);
    return parts;
}

/// Whatever was accepted must be consistent, and fit to be saved and opened again.
void requireSavable(const Project& project) {
    const Project consistent = madeConsistent(project);
    if (consistent.labels != project.labels || consistent.background != project.background ||
        consistent.current != project.current) {
        throw std::logic_error("an inconsistent project");
    }
    try {
        decodeProject(encodeProject(project, "/no/such"), "/no/such");
    } catch (const Error& error) {
        throw std::logic_error(error.what());
    }
}

Bytes zipOfParts(ByteView input) {
    constexpr std::array names{"project.json", "strokes/0.png", "images/1", "hmax/gabors.npy",
                               "hmax/prototypes.npy"};
    const std::vector<ByteView> parts = partsOf(input);
    std::vector<ZipEntry> entries;
    for (std::size_t index = 0; index < std::min(names.size(), parts.size()); ++index) {
        entries.push_back({names[index], parts[index]});
    }
    return encodeZip(entries);
}

/// Each part is a record's kind and contents.
Bytes journalOfParts(ByteView input) {
    static const Bytes start = journalStart(
        {.images = {{.path = "/no/a.png", .strokes = EncodedLabels(LabelStore(LabelMap({4, 2}, 1, 2)))},
                    {.path = "b.png", .embedded = std::make_shared<const Bytes>(3)}}},
        {}, false);
    Bytes file = start;
    for (const ByteView part : partsOf(input)) {
        if (part.empty()) {
            continue;
        }
        const auto kind = static_cast<RecordKind>(part[0]);
        Bytes contents = bytesOf(asText(part.subspan(1)));
        // Large images are valid, but take seconds each.
        for (const std::size_t highByte : {5, 6, 9, 10}) {
            if (kind == RecordKind::Strokes && highByte < contents.size()) {
                contents[highByte] = 0;
            }
        }
        std::ranges::copy(framedRecord(kind, contents), std::back_inserter(file));
    }
    return file;
}

void fuzzProject(ByteView input) {
    requireSavable(asText(input).starts_with("PK") ? decodeProject(input, "/no/such")
                                                   : decodeProject(zipOfParts(input), "/no/such"));
}

void fuzzJournal(ByteView input) {
    requireSavable(asText(input).starts_with(journalMagic) ? decodeJournal(input).project
                                                           : decodeJournal(journalOfParts(input)).project);
}

void fuzzNpy(ByteView input) {
    const NumericArray array = decodeNpy(input);
    imageFrom(array);
    array.values<double>();
}

void fuzzFilters(ByteView input) {
    encodeFilterBank(decodeFilterBank(input));
}

void fuzzBmp(ByteView input) {
    // A few bytes of run lengths can fill a picture of any size, so only small ones are tried.
    if (input.size() > 26 && asText(input).starts_with("BM") &&
        (input[19] | input[20] | input[21] | input[23] | input[24] | input[25]) == 0) {
        decodeImage(input);
    }
}

/// Arrays are read from disk, so each input goes into this folder.
const test::ScratchFolder& arrayFolder() {
    static const test::ScratchFolder folder;
    return folder;
}

void readCorners(const std::filesystem::path& path) {
    const ArraySource source(path);
    const ImageLayout& layout = source.layout();
    for (int reduction = 0; reduction <= std::ssize(layout.reductions); ++reduction) {
        const Size size = reduction == 0 ? sliceOf(layout.extent) : layout.reductions[reduction - 1];
        const Cuboid whole{{}, {size.width, size.height, layout.extent.z}};
        source.read(reduction, 0, Cuboid{{}, {9, 9, 2}}.clippedTo(whole));
        source.read(reduction, layout.frames - 1,
                    Cuboid{whole.end - Voxel{9, 9, 2}, whole.end}.clippedTo(whole));
    }
}

void fuzzArrayFile(const std::string& name, ByteView input) {
    arrayFolder().write(name, std::string(asText(input)));
    readCorners(arrayFolder() / name);
}

/// The parts are the group's attributes, its first array's, and its first chunk. The second tells the
/// version.
void fuzzZarr(ByteView input) {
    std::vector<ByteView> parts = partsOf(input);
    parts.resize(3);
    const bool isThird = asText(parts[1]).find("chunk_grid") != std::string_view::npos;
    const std::string root = isThird ? "third/" : "second/";
    const auto write = [&](const std::string& name, ByteView contents) {
        create_directories((arrayFolder() / (root + name)).parent_path());
        arrayFolder().write(root + name, std::string(asText(contents)));
    };
    write(".zgroup", {});
    write(isThird ? "zarr.json" : ".zattrs", parts[0]);
    write(isThird ? "0/zarr.json" : "0/.zarray", parts[1]);
    write(isThird ? "0/c/0/0/0/0" : "0/0.0.0", parts[2]);
    readCorners(arrayFolder() / root);
}

void fuzzTiff(ByteView input) {
    // A few compressed bytes may rightly claim a strip of any size, so lengths are kept short.
    Bytes file(input.begin(), input.end());
    constexpr std::array<std::uint8_t, 6> lengthTags{0x00, 0x01, 0x15, 0x16, 0x42, 0x43};
    for (std::size_t at = 0; at + 12 <= file.size(); ++at) {
        if (file[at + 1] == 1 && std::ranges::count(lengthTags, file[at]) > 0 && file[at + 4] == 1) {
            std::fill_n(&file[at + 9], 3, 0);
        }
    }
    fuzzArrayFile("array.tif", file);
}

void fuzzTiffDescription(ByteView input) {
    LabelMap pages({4, 3}, 6);
    const std::string description(asText(input));
    TiffHandle tiff(arrayFolder() / "described.tif", "w");
    for (int page = 0; page < pages.count(); ++page) {
        tiff.set(TIFFTAG_IMAGEDESCRIPTION, page == 0 ? description.c_str() : "");
        tiff.set(TIFFTAG_IMAGEWIDTH, 4);
        tiff.set(TIFFTAG_IMAGELENGTH, 3);
        tiff.set(TIFFTAG_BITSPERSAMPLE, 8);
        tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        tiff.check(TIFFWriteEncodedStrip(tiff.get(), 0, pages.view().row(0, page), 12) == 12 &&
                   TIFFWriteDirectory(tiff.get()) != 0);
    }
    tiff.finish();
    readCorners(arrayFolder() / "described.tif");
}

void fuzzRuns(ByteView input) {
    const Bytes stored = encodeChanges({}, withChanges({}, input));
    if (encodeChanges({}, withChanges({}, stored)) != stored) {
        throw std::logic_error("the runs have changed");
    }
}

auto chosenTarget() {
    const std::map<std::string, void (*)(ByteView)> targets{
        {"project", fuzzProject},
        {"journal", fuzzJournal},
        {"npy", fuzzNpy},
        {"filters", fuzzFilters},
        {"bmp", fuzzBmp},
        {"runs", fuzzRuns},
        {"zarr", fuzzZarr},
        {"description", fuzzTiffDescription},
        {"tiff", fuzzTiff},
        {"mrc", [](ByteView input) { fuzzArrayFile("array.mrc", input); }},
        {"nifti", [](ByteView input) { fuzzArrayFile("array.nii", input); }},
        {"array", [](ByteView input) { fuzzArrayFile("array.npy", input); }}};
    const char* name = std::getenv("DAUB_FUZZ_TARGET");
    return targets.at(name != nullptr ? name : "project");
}

} // namespace
} // namespace daub::io

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = daub::io::chosenTarget();
    try {
        target({data, size});
    } catch (const daub::Error&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
