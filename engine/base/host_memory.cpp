#include "engine/base/host_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace daub {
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

/// What a control group calls its limit and its use of memory, without the file cache.
struct MemoryController {
    const char* mount;
    const char* limitFile;
    const char* usedKey;
};

std::size_t groupHeadroom(const std::filesystem::path& root, const MemoryController& controller,
                          std::filesystem::path group) {
    // In a container, only the groups near the top of the path are mounted.
    for (std::size_t least = unlimited;; group = group.parent_path()) {
        const std::filesystem::path folder = root / controller.mount / group.relative_path();
        if (const auto limit = numberIn(folder / controller.limitFile)) {
            const std::size_t used = numberIn(folder / "memory.stat", controller.usedKey).value_or(0);
            least = std::min(least, headroom(*limit, used));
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

std::size_t controlGroupHeadroom(const std::filesystem::path& root) {
    constexpr MemoryController version1{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"};
    constexpr MemoryController version2{"sys/fs/cgroup", "memory.max", "anon"};
    std::size_t least = unlimited;
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string number, controllers, group; std::getline(memberships, number, ':') &&
                                                 std::getline(memberships, controllers, ':') &&
                                                 std::getline(memberships, group);) {
        if (controllers.empty() || (',' + controllers + ',').find(",memory,") != std::string::npos) {
            least = std::min(least, groupHeadroom(root, controllers.empty() ? version2 : version1, group));
        }
    }
    return least;
}

std::size_t availableHostBytes() {
    const std::optional<std::size_t> kibibytes = numberIn("/proc/meminfo", "MemAvailable:");
    // Halved so that a caller can add to it.
    return std::min(
        {kibibytes ? *kibibytes * 1024 : unlimited / 2, controlGroupHeadroom("/"), addressSpaceHeadroom()});
}

} // namespace daub
