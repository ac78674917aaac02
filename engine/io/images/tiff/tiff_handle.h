// libtiff on a file in memory or on disk. Only the TIFF readers and writers include this.
#pragma once

#include "engine/io/files/descriptor.h"
#include "engine/io/files/file.h"

#include <tiffio.h>

#include <memory>
#include <optional>
#include <string>

namespace daub::io {

/// libtiff prints nothing: its first complaint is kept for `check`.
class TiffHandle {
public:
    /// For reading. The bytes must outlive the handle.
    explicit TiffHandle(ByteView file);
    /// For writing about that many bytes, as BigTIFF only if a classic file cannot hold them.
    explicit TiffHandle(std::size_t expectedBytes);
    /// For a file that need not fit in memory, with one of libtiff's modes.
    TiffHandle(const std::filesystem::path& path, const char* mode);
    TiffHandle(const TiffHandle&) = delete;
    TiffHandle& operator=(const TiffHandle&) = delete;

    TIFF* get() const { return mTiff.get(); }
    std::size_t fileSize() const { return mFile ? mFileSize : mContents.size(); }

    /// A tag with one value, or the format's default for it, or else `absent`.
    template <typename T>
    T field(std::uint32_t tag, T absent = {}) const {
        TIFFGetFieldDefaulted(get(), tag, &absent);
        return absent;
    }

    /// A tag of text that libtiff may not know; empty if it is absent.
    std::string text(std::uint32_t tag) const;

    template <typename... Values>
    void set(std::uint32_t tag, Values... values) const {
        check(TIFFSetField(get(), tag, values...) != 0);
    }

    /// From now on, the pixels are read from so many pages' length further into the file.
    void shiftPixels(int pages) { mShift = pages * pageBytes(); }
    std::uint64_t pageBytes() const {
        return TIFFScanlineSize64(get()) * field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    }

    /// Throws Error if a call failed, or if libtiff has complained since `forgetComplaint`.
    void check(bool succeeded) const;
    void forgetComplaint() { mComplaint.clear(); }

    /// Closes a file that was written, and returns it.
    Bytes finish();

private:
    void open(const char* mode);
    tmsize_t read(void* target, tmsize_t count);
    tmsize_t write(const void* source, tmsize_t count);
    toff_t seek(toff_t offset, int origin);
    int hear(bool isError, const char* format, va_list arguments);

    bool mWriting = false;
    Bytes mWritten;
    ByteView mContents;
    std::optional<Descriptor> mFile; ///< In place of those two.
    std::size_t mFileSize = 0;
    toff_t mPosition = 0;
    toff_t mShift = 0;
    std::string mComplaint;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> mTiff{nullptr, TIFFClose};
};

} // namespace daub::io
