#include "engine/io/filters/filter_file.h"

#include "engine/base/geometry.h"
#include "engine/io/files/text.h"

#include <algorithm>
#include <cmath>

namespace daub::io {
namespace {

/// The words of a text, and the line that each is on.
class Words {
public:
    explicit Words(std::string_view text) : mRest(text) {}

    /// Empty at the end.
    std::string_view next() {
        constexpr std::string_view spaces = " \t\n\v\f\r";
        const std::size_t start = std::min(mRest.find_first_not_of(spaces), mRest.size());
        const std::string_view word = mRest.substr(start, mRest.find_first_of(spaces, start) - start);
        mLine += std::ranges::count(mRest.substr(0, start), '\n');
        mRest.remove_prefix(start + word.size());
        return word;
    }

    Error complaint(const std::string& cause) const {
        return Error("malformed filter file (line " + std::to_string(mLine) + ": " + cause + ")");
    }

    /// The next word as a number that `accepts`; otherwise an Error says what `name()` must be.
    template <typename Number>
    Number number(auto name, auto accepts, const char* rule) {
        const std::string_view word = next();
        if (word.empty()) {
            throw Error("malformed filter file (it ends before " + name() + ")");
        }
        const auto value = parseNumber<Number>(word.substr(word.starts_with('+') ? 1 : 0));
        if (!value || !accepts(*value)) {
            throw complaint(name() + " is " + excerpt(word) + ", but must be " + rule);
        }
        return *value;
    }

private:
    std::string_view mRest;
    std::ptrdiff_t mLine = 1;
};

int readHeaderNumber(Words& words, const std::string& name) {
    return words.number<int>([&] { return name; }, [](int value) { return value >= 1 && value <= 1'000'000; },
                             "a whole number from 1 to 1000000");
}

/// The first filter sets the bank's size.
void readFilterHeader(Words& words, const std::string& filter, FilterBank& bank) {
    const int depth = readHeaderNumber(words, "the depth of " + filter);
    const int height = readHeaderNumber(words, "the height of " + filter);
    const int width = readHeaderNumber(words, "the width of " + filter);
    if (width != height) {
        throw words.complaint(filter + " is " + describe(Size{width, height}) + ", but must be square");
    }
    const auto sizeText = [](int side, int channels) {
        return describe(Size{side, side}) + " with depth " + std::to_string(channels);
    };
    if (!bank.values.empty() && (depth != bank.depth || width != bank.side)) {
        throw words.complaint(filter + " is " + sizeText(width, depth) + " and the first is " +
                              sizeText(bank.side, bank.depth) + ", but all must have the same size");
    }
    bank.depth = depth;
    bank.side = width;
}

} // namespace

FilterBank decodeFilterBank(ByteView file) {
    const std::string text = decodeText(file);
    Words words(text);
    FilterBank bank;
    const int count = readHeaderNumber(words, "the count of filters");
    for (int index = 1; index <= count; ++index) {
        const std::string filter = "filter " + std::to_string(index) + " of " + std::to_string(count);
        readFilterHeader(words, filter, bank);
        for (std::size_t value = 1; value <= bank.filterLength(); ++value) {
            const auto name = [&] {
                return "value " + std::to_string(value) + " of " + std::to_string(bank.filterLength()) +
                       " in " + filter;
            };
            const auto fits = [](double number) { return std::isfinite(static_cast<float>(number)); };
            bank.values.push_back(static_cast<float>(words.number<double>(name, fits, "a finite number")));
        }
    }
    if (const std::string_view surplus = words.next(); !surplus.empty()) {
        throw words.complaint("the count of filters is " + std::to_string(count) +
                              ", but the surplus value " + excerpt(surplus) + " follows them");
    }
    return bank;
}

Bytes encodeFilterBank(const FilterBank& bank) {
    const auto line = [](int number) { return std::to_string(number) + '\n'; };
    std::string text = line(bank.count());
    for (int index = 0; index < bank.count(); ++index) {
        text += line(bank.depth) + line(bank.side) + line(bank.side);
        int written = 0;
        for (const float value : bank.filter(index)) {
            text += formatNumber(value, std::chars_format::fixed, 8);
            text += ++written % bank.side == 0 ? '\n' : ' ';
        }
    }
    return bytesOf(text);
}

} // namespace daub::io
