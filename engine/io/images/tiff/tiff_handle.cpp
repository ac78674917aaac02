#include "engine/io/images/tiff/tiff_handle.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <limits>
#include <unistd.h>

namespace daub::io {
namespace {

constexpr std::string_view tiffName = "TIFF file";

TiffHandle& handleAt(void* address) {
    return *static_cast<TiffHandle*>(address);
}

/// The JPEG and fax codecs only warn when they make up pixels.
bool warnsOfLostPixels(std::string_view warning) {
    return std::ranges::any_of(std::array{"Premature", "premature", "bad Huffman", "length mismatch"},
                               [&](const char* sign) { return warning.find(sign) != warning.npos; });
}

} // namespace

TiffHandle::TiffHandle(ByteView file) : mContents(file) {
    open("r");
}

TiffHandle::TiffHandle(std::size_t expectedBytes) : mWriting(true) {
    mWritten.reserve(expectedBytes);
    open(expectedBytes > std::numeric_limits<std::uint32_t>::max() ? "w8" : "w");
}

TiffHandle::TiffHandle(const std::filesystem::path& path, const char* mode) : mWriting(mode[0] == 'w') {
    const off_t size = lseek(mFile.emplace(path, mWriting ? O_RDWR : O_RDONLY).get(), 0, SEEK_END);
    if (size < 0) {
        throw Error(std::generic_category().message(errno));
    }
    mFileSize = size;
    open(mode);
}

void TiffHandle::open(const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) {
        throw std::bad_alloc();
    }
    TIFFOpenOptionsSetErrorHandlerExtR(
        options.get(),
        [](TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list arguments) {
            return handleAt(self).hear(true, format, arguments);
        },
        this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(),
        [](TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list arguments) {
            return handleAt(self).hear(false, format, arguments);
        },
        this);
    mTiff.reset(TIFFClientOpenExt(
        tiffName.data(), mode, this,
        [](void* self, void* target, tmsize_t count) { return handleAt(self).read(target, count); },
        [](void* self, void* source, tmsize_t count) { return handleAt(self).write(source, count); },
        [](void* self, toff_t offset, int origin) { return handleAt(self).seek(offset, origin); },
        [](void* /*self*/) { return 0; }, [](void* self) -> toff_t { return handleAt(self).fileSize(); },
        nullptr, nullptr, options.get()));
    if (!mTiff) {
        check(false);
    }
}

std::string TiffHandle::text(std::uint32_t tag) const {
    const TIFFField* kind = TIFFFindField(get(), tag, TIFF_ASCII);
    if (kind == nullptr || TIFFFieldPassCount(kind) == 0) {
        return kind == nullptr ? "" : field<const char*>(tag, "");
    }
    std::uint32_t length = 0;
    const char* letters = "";
    TIFFGetField(get(), tag, &length, &letters);
    return {letters, std::find(letters, letters + length, '\0')};
}

void TiffHandle::check(bool succeeded) const {
    if (!succeeded || !mComplaint.empty()) {
        throw Error((mWriting ? "cannot encode the TIFF" : "damaged or unsupported TIFF") +
                    (mComplaint.empty() ? "" : " (" + mComplaint + ")"));
    }
}

Bytes TiffHandle::finish() {
    mTiff.reset();
    check(true);
    return std::move(mWritten);
}

tmsize_t TiffHandle::read(void* target, tmsize_t count) {
    if (mFile) {
        count = pread(mFile->get(), target, count, static_cast<off_t>(mPosition + mShift));
        mPosition += std::max<tmsize_t>(count, 0);
        return count;
    }
    const ByteView rest = mContents.subspan(std::min<toff_t>(mPosition + mShift, fileSize()));
    count = std::min(count, std::ssize(rest));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(target));
    mPosition += count;
    return count;
}

tmsize_t TiffHandle::write(const void* source, tmsize_t count) {
    if (mFile) {
        // A short write sets no errno.
        errno = ENOSPC;
        if (pwrite(mFile->get(), source, count, static_cast<off_t>(mPosition)) != count) {
            mComplaint = std::generic_category().message(errno);
            return -1;
        }
        mFileSize = std::max<toff_t>(mFileSize, mPosition += count);
        return count;
    }
    try {
        mWritten.resize(std::max<toff_t>(mWritten.size(), mPosition + count));
    } catch (const std::bad_alloc&) {
        return -1;
    }
    std::copy_n(static_cast<const std::uint8_t*>(source), count, mWritten.data() + mPosition);
    mContents = mWritten;
    mPosition += count;
    return count;
}

toff_t TiffHandle::seek(toff_t offset, int origin) {
    return mPosition = offset + (origin == SEEK_CUR ? mPosition : origin == SEEK_END ? fileSize() : 0);
}

int TiffHandle::hear(bool isError, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    std::string_view message = text.data();
    if (message.starts_with(std::string(tiffName) + ": ")) {
        message.remove_prefix(tiffName.size() + 2);
    }
    if (mComplaint.empty() && (isError || warnsOfLostPixels(message))) {
        mComplaint = message;
    }
    return 1; // Keeps it from libtiff's global handlers.
}

} // namespace daub::io
