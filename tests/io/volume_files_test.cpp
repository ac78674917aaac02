#include "engine/io/arrays/array_source.h"
#include "engine/io/files/file.h"
#include "engine/io/files/json_field.h"
#include "engine/io/images/npy.h"
#include "engine/readers/readers.h"
#include "tests/io/project/support.h"
#include "tests/io/sample_files.h"

namespace daub::test {
namespace {

/// What write_volumes.py put into a file.
class ExpectedVolume {
public:
    explicit ExpectedVolume(const std::filesystem::path& file)
        : mStem(samplePath("volume-facts") / file.filename()),
          mFacts(io::parseFile(mStem + ".json", io::JsonField::parse)),
          mValues(io::parseFile(mStem + ".npy", io::decodeNpy).values<double>()) {
        const std::vector<double> shape = mFacts.at("shape").numbers();
        std::ranges::copy(shape, mShape.begin());
    }

    std::string axes() const { return mFacts.find("axes_given") ? mFacts.at("axes_given").text() : ""; }

    void checkLayout(const ImageLayout& layout) const {
        ASSERT_EQ(
            (std::array{layout.frames, layout.channels, layout.extent.z, layout.extent.y, layout.extent.x}),
            mShape);
        EXPECT_EQ(layout.reductions.size(), numberOr("reductions", 0));
        ASSERT_EQ(layout.spacing.has_value(), mFacts.find("sides").has_value());
        for (int axis = 0; layout.spacing && axis < (layout.extent.z > 1 ? 3 : 2); ++axis) {
            EXPECT_NEAR(layout.spacing->sides[axis] / mFacts.at("sides").numbers()[axis], 1, 1e-6);
            EXPECT_EQ(layout.spacing->unit, mFacts.at("unit").text());
        }
        std::vector<std::string> names;
        for (const io::JsonField& name : mFacts.elementsAt("channels")) {
            names.push_back(name.text());
        }
        EXPECT_EQ(layout.channelNames, names);
        for (int entry = 0; const io::JsonField& value : mFacts.elementsAt("world")) {
            EXPECT_NEAR(layout.world.value_or(WorldMatrix())[entry / 4][entry % 4], value.number(), 1e-5);
            ++entry;
        }
    }

    void checkValues(const ImageSource& source, int reduction, int frame, const Cuboid& cuboid) const {
        const Raster<float> read = source.read(reduction, frame, cuboid);
        double worst = 0;
        for (int channel = 0; channel < read.count(); ++channel) {
            forEachVoxel(cuboid, [&](Voxel at) {
                const auto [x, y, z] = at - cuboid.begin;
                const int slice = (frame * mShape[1] + channel) * mShape[2] + at.z;
                const double expected =
                    mValues((slice * mShape[3] + (at.y << reduction)) * mShape[4] + (at.x << reduction), 0);
                const double value = read(x, z * cuboid.extent().y + y, channel) * source.layout().fullScale;
                worst = std::max(worst, std::isfinite(value)
                                            ? std::abs(value - expected) - 2e-7 * std::abs(expected)
                                            : 1e9);
            });
        }
        EXPECT_LE(worst, numberOr("tolerance", 1e-5));
    }

private:
    double numberOr(const std::string& key, double absent) const {
        return mFacts.find(key) ? mFacts.at(key).number() : absent;
    }

    std::string mStem;
    io::JsonField mFacts;
    Raster<double> mValues;
    std::array<int, 5> mShape{};
};

class VolumeFilesTest : public testing::Test {
protected:
    static void SetUpTestSuite() { io::addInstrumentFormats(); }

    /// Empty if all of it reads.
    static std::string complaintAbout(const std::filesystem::path& path) {
        try {
            const io::ArraySource source(path);
            for (int frame = 0; frame < source.layout().frames; ++frame) {
                source.read(0, frame, {{}, source.layout().extent});
            }
            return {};
        } catch (const Error& error) {
            return error.what();
        }
    }

    /// Returns the copy's own path, or for a folder that of its first file with pixels.
    std::filesystem::path copyToSpoil(const std::filesystem::path& sample) {
        std::filesystem::path copied = mFolder / sample.filename();
        remove_all(copied);
        copy(sample, copied, std::filesystem::copy_options::recursive);
        for (const std::string& name : mFolder.files()) {
            std::filesystem::path file = mFolder / name;
            if (name.starts_with(sample.filename().string() + '/') && file.extension() != ".json" &&
                !file.filename().string().starts_with(".z")) {
                return file;
            }
        }
        return copied;
    }

    ScratchFolder mFolder;
};

TEST_F(VolumeFilesTest, ValuesAxesAndSpacingAreThoseThatWereWritten) {
    std::mt19937 random(1);
    for (const std::filesystem::path& path : samplesIn("volumes")) {
        SCOPED_TRACE(path.filename());
        ASSERT_EQ(complaintAbout(path), "");
        const ExpectedVolume expected(path);
        const io::ArraySource source(path, expected.axes());
        const ImageLayout& layout = source.layout();
        expected.checkLayout(layout);
        for (int frame = 0; frame < layout.frames; ++frame) {
            expected.checkValues(source, 0, frame, {{}, layout.extent});
        }
        for (int trial = 0; trial < 6; ++trial) {
            const int reduction = between(random, 0, static_cast<int>(layout.reductions.size()));
            Cuboid part;
            for (int axis = 0; axis < 3; ++axis) {
                const int length = layout.extent[axis] >> (axis < 2 ? reduction : 0);
                part.begin[axis] = between(random, 0, length - 1);
                part.end[axis] = between(random, part.begin[axis] + 1, length);
            }
            expected.checkValues(source, reduction, between(random, 0, layout.frames - 1), part);
        }
    }
}

TEST_F(VolumeFilesTest, AFileThatIsCutShortGetsOneLineAndNothingElseIsPrinted) {
    for (const std::filesystem::path& sample : samplesIn("volumes")) {
        for (const double share : {0.0, 0.01, 0.1, 0.35, 0.6}) {
            SCOPED_TRACE(sample.filename().string() + " at " + std::to_string(share));
            const std::filesystem::path file = copyToSpoil(sample);
            resize_file(file, static_cast<std::uintmax_t>(share * static_cast<double>(file_size(file))));
            testing::internal::CaptureStderr();
            const std::string complaint = complaintAbout(mFolder / sample.filename());
            EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
            EXPECT_THAT(complaint,
                        testing::MatchesRegex("cannot read [^\n]*" + sample.filename().string() + "[^\n]*"));
        }
    }
}

TEST_F(VolumeFilesTest, SpoiltBytesGiveValuesOrOneLine) {
    std::mt19937 random(2);
    for (const std::filesystem::path& sample : samplesIn("volumes")) {
        for (int trial = 0; trial < 12; ++trial) {
            SCOPED_TRACE(sample.filename().string() + " in trial " + std::to_string(trial));
            const std::filesystem::path file = copyToSpoil(sample);
            io::Bytes bytes = io::readBytes(file);
            // Headers come first.
            const int reach = std::min(trial % 2 == 0 ? 700 : 1 << 30, static_cast<int>(bytes.size()));
            for (int count = 0; count < 3; ++count) {
                bytes[between(random, 0, reach - 1)] = static_cast<std::uint8_t>(random());
            }
            io::PendingFile(file, bytes).commit();
            EXPECT_THAT(complaintAbout(mFolder / sample.filename()),
                        testing::MatchesRegex("(cannot read [^\n]*)?"));
        }
    }
}

TEST_F(VolumeFilesTest, ASeriesWithASliceMissingIsRefused) {
    copyToSpoil(samplePath("volumes/series"));
    std::filesystem::remove(mFolder / "series/IM3");
    EXPECT_THAT(complaintAbout(mFolder / "series"), testing::HasSubstr("some may be missing"));
}

TEST_F(VolumeFilesTest, AVendorsFormatIsNamedWithTheCommandThatConvertsIt) {
    using namespace std::string_literals;
    for (const auto& [name, start] : {std::pair("CZI", "ZISRAWFILE"s), std::pair("ND2", "\xDA\xCE\xBE\x0A"s),
                                      std::pair("LIF", "\x70\0\0\0\x10\0\0\0\x2A"s)}) {
        mFolder.write("unknown", start + std::string(200, '\0'));
        EXPECT_THAT(complaintAbout(mFolder / "unknown"),
                    testing::AllOf(testing::HasSubstr(name), testing::HasSubstr("bfconvert")));
    }
}

} // namespace

} // namespace daub::test
