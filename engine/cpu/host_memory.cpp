#include "engine/cpu/host_memory.h"

#include "engine/error.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace daub::cpu {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The number after the word `key` in a file, or the file's first word if there is no key.
std::optional<std::size_t> numberIn(const std::filesystem::path& path, const std::string& key = {}) {
    std::ifstream file(path);
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    std::size_t number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

std::size_t headroom(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

/// Containers and cluster jobs are limited by their control group, or by one above it.
std::size_t controlGroupHeadroom() {
    std::string membership;
    std::getline(std::ifstream("/proc/self/cgroup"), membership);
    std::size_t least = unlimited;
    if (!membership.starts_with("0::/")) {
        return least;
    }
    for (std::filesystem::path group = membership.substr(3);; group = group.parent_path()) {
        const std::filesystem::path folder = "/sys/fs/cgroup" / group.relative_path();
        if (const auto limit = numberIn(folder / "memory.max")) {
            least = std::min(least, headroom(*limit, numberIn(folder / "memory.stat", "anon").value_or(0)));
        }
        if (!group.has_relative_path()) {
            return least;
        }
    }
}

std::size_t addressSpaceHeadroom() {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return unlimited;
    }
    return headroom(limit.rlim_cur, numberIn("/proc/self/statm").value_or(0) * sysconf(_SC_PAGESIZE));
}

} // namespace

std::size_t availableHostBytes() {
    const std::optional<std::size_t> kibibytes = numberIn("/proc/meminfo", "MemAvailable:");
    // Halved so that a caller can add to it.
    return std::min(
        {kibibytes ? *kibibytes * 1024 : unlimited / 2, controlGroupHeadroom(), addressSpaceHeadroom()});
}

void* allocateHost(std::size_t bytes) {
    constexpr std::size_t vectorBytes = 64;
    constexpr std::size_t hugePage = 2 << 20;
    const std::size_t alignment = bytes >= hugePage ? hugePage : vectorBytes;
    const std::size_t padded = (bytes + vectorBytes + alignment - 1) / alignment * alignment;
    void* memory = std::aligned_alloc(alignment, padded);
    if (memory == nullptr) {
        throw BackendError("out of memory while allocating " + std::to_string(bytes >> 20) + " MiB");
    }
    if (alignment == hugePage) {
        // Faulting in small pages costs more than most stages do. It is only a hint, so it may fail.
        madvise(memory, padded, MADV_HUGEPAGE);
    }
    return memory;
}

void releaseHost(void* memory) noexcept {
    std::free(memory);
}

} // namespace daub::cpu
