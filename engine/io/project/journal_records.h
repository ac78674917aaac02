// The bytes of a journal. docs/development/stored-formats.md gives their layout, and `decodeJournal` reads
// them.
#pragma once

#include "engine/io/project/project.h"

#include <string_view>

namespace daub::io {

constexpr std::string_view journalMagic = "DAUBJRNL";
constexpr std::uint32_t journalFormatVersion = 1;

enum class RecordKind : std::uint8_t { Start = 1, Strokes, Settings, Bank, SparseStrokes };

/// Over a record's length, kind and contents.
std::uint32_t recordChecksum(ByteView checked);
Bytes framedRecord(RecordKind kind, ByteView contents);

/// The file's header and its first record.
Bytes journalStart(const Project& project, const std::filesystem::path& savedAs, bool unsaved,
                   const std::string& fileHash = {});

/// Empty if nothing differs.
Bytes strokesRecord(std::size_t image, const LabelStore& before, const LabelStore& after);

/// Records of all but the strokes, as far as that differs. Both must have the same number of images.
Bytes settingsRecords(const Project& before, const Project& after);

} // namespace daub::io
