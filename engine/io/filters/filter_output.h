// Saves a filter's result in the format that the file's extension names.
#pragma once

#include "engine/filters/filter.h"
#include "engine/io/files/file.h"

namespace daub::io {

struct OutputFormat {
    std::string_view title;                   ///< Such as "NumPy array".
    std::vector<std::string_view> extensions; ///< In lower case, with the dot; the usual one first.
};

/// The formats that a filter's results can be saved in with these settings; the usual one first.
std::vector<OutputFormat> filterOutputFormats(const Filter& filter, const FilterSettings& settings);

/// Throws Error, naming the extensions that would do, unless the path has one of them.
void requireOutputFormat(const std::filesystem::path& path, std::span<const OutputFormat> formats);

/// What `writeFilterResult` writes.
Bytes encodeFilterResult(const std::filesystem::path& path, const FilterResult& result);

/// Throws Error for an extension that does not suit the result, or if writing fails.
void writeFilterResult(const std::filesystem::path& path, const FilterResult& result);

/// What a file of this name holds of a filter's result.
Products productsFor(const std::filesystem::path& path, const Filter& filter);

} // namespace daub::io
