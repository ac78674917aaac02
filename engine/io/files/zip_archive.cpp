#include "engine/io/files/zip_archive.h"

#include "engine/io/files/text.h"

#include <zip.h>

namespace daub::io {
namespace {

using ZipArchive = std::unique_ptr<zip_t, void (*)(zip_t*)>;
using ZipSource = std::unique_ptr<zip_source_t, void (*)(zip_source_t*)>;

ZipSource zipSourceOf(ByteView bytes) {
    ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    if (!source) {
        throw std::bad_alloc();
    }
    return source;
}

/// Null if the source is no whole zip file.
ZipArchive openZip(const ZipSource& source, int flags) {
    ZipArchive archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    if (archive) {
        zip_source_keep(source.get());
    }
    return archive;
}

void requirePacked(bool succeeded, zip_t* archive) {
    if (!succeeded) {
        throw Error(std::string("cannot make a zip file: ") + zip_strerror(archive));
    }
}

void addZipEntry(zip_t* archive, const ZipEntry& entry) {
    constexpr zip_uint16_t firstOfJanuary1980 = 1 << 5 | 1;
    constexpr zip_uint32_t ordinaryFileMode = 0100644U << 16;
    const ZipSource source = zipSourceOf(entry.contents);
    const zip_int64_t index = zip_file_add(archive, entry.name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    requirePacked(index >= 0, archive);
    zip_source_keep(source.get());
    requirePacked(zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
                      zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0) == 0 &&
                      zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, ordinaryFileMode) ==
                          0,
                  archive);
}

} // namespace

Bytes encodeZip(std::span<const ZipEntry> entries) {
    const ZipSource target = zipSourceOf({});
    ZipArchive archive = openZip(target, ZIP_TRUNCATE);
    if (!archive) {
        throw std::bad_alloc();
    }
    for (const ZipEntry& entry : entries) {
        addZipEntry(archive.get(), entry);
    }
    // Closing frees the archive only if it succeeds.
    zip_t* const closing = archive.release();
    if (zip_close(closing) != 0) {
        archive.reset(closing);
        requirePacked(false, closing);
    }
    zip_stat_t status{};
    const bool opened = zip_source_stat(target.get(), &status) == 0 && zip_source_open(target.get()) == 0;
    Bytes file(status.size);
    if (!opened || zip_source_read(target.get(), file.data(), file.size()) != std::ssize(file)) {
        throw std::bad_alloc();
    }
    return file;
}

ZipReader::ZipReader(ByteView file)
    : mArchive(openZip(zipSourceOf(file), ZIP_RDONLY)), mAllowance(2'000'000 + 50 * file.size()) {
    if (!mArchive) {
        throw Error("the zip file is cut short or damaged");
    }
}

bool ZipReader::has(const std::string& name) const {
    return zip_name_locate(mArchive.get(), name.c_str(), 0) >= 0;
}

Bytes ZipReader::read(const std::string& name) {
    zip_stat_t status{};
    if (zip_stat(mArchive.get(), name.c_str(), 0, &status) != 0) {
        throw Error(excerpt(name) + " is missing from the zip file");
    }
    if (status.size > mAllowance) {
        throw Error(excerpt(name) + " unpacks to " + std::to_string(status.size) +
                    " bytes, too many for so small a file");
    }
    mAllowance -= status.size;
    const auto damaged = [&](const char* cause) {
        return Error("cannot unpack " + excerpt(name) + ": " + cause);
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen_index(mArchive.get(), status.index, 0), zip_fclose);
    if (!entry) {
        throw damaged(zip_strerror(mArchive.get()));
    }
    // The checksum is only compared by a read that meets the end.
    Bytes contents(status.size + 1);
    const zip_int64_t count = zip_fread(entry.get(), contents.data(), contents.size());
    if (count < 0 || zip_fread(entry.get(), &contents.back(), 1) < 0) {
        throw damaged(zip_file_strerror(entry.get()));
    }
    contents.pop_back();
    if (count != std::ssize(contents)) {
        throw damaged("its length is not as stated");
    }
    return contents;
}

} // namespace daub::io
