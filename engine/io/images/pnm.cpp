// Netpbm's PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6). The header's greatest value becomes 1.
#include "engine/io/files/text.h"
#include "engine/io/images/image_format.h"
#include "engine/io/images/size_limits.h"

namespace daub::io {
namespace {

constexpr std::string_view pnmSeparators = " \t\n\v\f\r#";

Error damagedPnm(const std::string& cause) {
    return Error("damaged PNM (" + cause + ")");
}

/// Takes pieces off the front of a file.
class PnmScanner {
public:
    explicit PnmScanner(ByteView file) : mRest(asText(file)) {}

    void require(std::size_t count) const {
        if (count > mRest.size()) {
            throw damagedPnm("the file ends too early");
        }
    }

    std::string_view take(std::size_t count) {
        require(count);
        const std::string_view taken = mRest.substr(0, count);
        mRest.remove_prefix(count);
        return taken;
    }

    /// One character of white space, or a comment with the end of its line.
    void takeSeparator() {
        if (take(1) == "#") {
            take(std::min(mRest.find_first_of("\r\n"), mRest.size()) + 1);
        }
    }

    std::uint32_t takeNumber(std::size_t mostDigits = std::string_view::npos) {
        while (mRest.empty() || pnmSeparators.find(mRest.front()) != std::string_view::npos) {
            takeSeparator();
        }
        const std::string_view start = mRest.substr(0, mostDigits);
        const std::string_view word = take(std::min(start.find_first_of(pnmSeparators), start.size()));
        const auto number = parseNumber<std::uint32_t>(word);
        if (!number) {
            throw damagedPnm(excerpt(word) + " should be a number");
        }
        return *number;
    }

private:
    std::string_view mRest;
};

/// The `index`th sample of a row whose samples have 1, 8 or 16 bits, the highest first.
std::uint32_t pnmSampleIn(std::string_view row, std::size_t index, int bits) {
    const auto byteAt = [&](std::size_t place) { return static_cast<std::uint8_t>(row[place]); };
    return bits == 1   ? byteAt(index / 8) >> (7 - index % 8) & 1
           : bits == 8 ? byteAt(index)
                       : byteAt(2 * index) << 8 | byteAt(2 * index + 1);
}

bool isPnm(ByteView file) {
    return file.size() > 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '6' &&
           pnmSeparators.find(static_cast<char>(file[2])) != std::string_view::npos;
}

StoredImage decodePnm(ByteView file) {
    PnmScanner scanner(file);
    const int kind = scanner.take(2)[1] - '0';
    const bool binary = kind > 3;
    const bool bitmap = kind % 3 == 1;
    const int channels = kind % 3 == 0 ? 3 : 1;
    const std::size_t width = scanner.takeNumber();
    const std::size_t height = scanner.takeNumber();
    const std::uint32_t full = bitmap ? 1 : scanner.takeNumber();
    if (width == 0 || height == 0 || full == 0 || full > 65535) {
        throw damagedPnm("its size or greatest value is impossible");
    }
    requireRoomFor(width, height, channels);
    scanner.takeSeparator();
    const int bits = bitmap ? 1 : full > 255 ? 16 : 8;
    const std::size_t rowBytes = (width * channels * bits + 7) / 8;
    scanner.require(height * (binary ? rowBytes : width * channels));

    StoredImage stored = blankImage({static_cast<int>(width), static_cast<int>(height)}, channels, full);
    std::vector<std::uint16_t> row(width * channels);
    for (int y = 0; y < stored.size().height; ++y) {
        const std::string_view bytes = scanner.take(binary ? rowBytes : 0);
        for (std::size_t index = 0; index < row.size(); ++index) {
            const std::uint32_t value = binary   ? pnmSampleIn(bytes, index, bits)
                                        : bitmap ? scanner.takeNumber(1)
                                                 : scanner.takeNumber();
            if (value > full) {
                throw damagedPnm("it has the value " + std::to_string(value) + ", but its header allows " +
                                 std::to_string(full));
            }
            // A bitmap's 1 is ink.
            row[index] = static_cast<std::uint16_t>(bitmap ? 1 - value : value);
        }
        storeRow(row.data(), channels, stored, y);
    }
    return stored;
}

} // namespace

ImageFormat pnmFormat() {
    return {{".pbm", ".pgm", ".pnm", ".ppm"}, isPnm, onePage(decodePnm)};
}

} // namespace daub::io
