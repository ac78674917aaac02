#pragma once

#include "engine/base/error.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace daub {

/// A pretrained model's arrays, by the names that its publisher gave them.
struct Tensors {
    Tensors() = default;
    Tensors(const Tensors&) = delete;
    Tensors& operator=(const Tensors&) = delete;

    std::span<const float> at(const std::string& name) const {
        const auto found = arrays.find(name);
        if (found == arrays.end()) {
            throw Error("the model has no array called " + name);
        }
        return found->second;
    }

    std::string hash; ///< Of the file.
    std::vector<std::uint8_t> file;
    std::map<std::string, std::span<const float>> arrays; ///< They lie in the file.
};

} // namespace daub
