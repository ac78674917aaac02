#include "tests/support/stored_grid.h"

#include "engine/io/images/npy.h"

#include <cstdlib>

namespace daub::test {

reference::Grid storedGrid(const std::string& path) {
    const char* moved = std::getenv("DAUB_SOURCE_DIR");
    const std::filesystem::path root = moved != nullptr ? moved : DAUB_SOURCE_DIR;
    return io::parseFile(root / path, io::decodeNpy).values<double>();
}

} // namespace daub::test
