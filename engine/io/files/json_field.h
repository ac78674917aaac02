// Reading JSON that may hold anything.
#pragma once

#include "engine/io/files/file.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace daub::io {

/// A value and its place in a document. Taking it as what it is not throws an Error that names the place.
class JsonField {
public:
    /// Throws Error unless the text is one JSON object.
    static JsonField parse(ByteView text);

    std::optional<JsonField> find(const std::string& key) const;
    JsonField at(const std::string& key) const;
    std::vector<std::string> keys() const;
    /// Throws Error for any other key.
    void allowOnly(std::initializer_list<std::string_view> known) const;
    /// Of the list with that key; none if the key is missing.
    std::vector<JsonField> elementsAt(const std::string& key) const;
    std::vector<JsonField> elements() const;

    /// Of a list of them; quick for a long one.
    std::vector<double> numbers() const;

    bool isNull() const;
    bool isFlag() const;
    bool isList() const;
    bool isText() const;
    const std::string& text() const;
    bool flag() const;
    double number() const;
    int integer(int least, int most) const { return static_cast<int>(wholeNumber(least, most)); }
    std::int64_t wholeNumber(std::int64_t least, std::int64_t most) const;

    /// "images[3].page is -1, but must be " and the rule.
    Error mustBe(const std::string& rule) const;
    Error unknownKey(const std::string& key) const;

private:
    JsonField(std::shared_ptr<const nlohmann::json> value, std::string place);
    const nlohmann::json& object() const;
    std::string name() const;

    std::shared_ptr<const nlohmann::json> mValue; ///< Keeps the whole document alive.
    std::string mPlace;
};

/// On one line unless `indent` is given. Text, such as a file's name, need not be valid UTF-8.
Bytes jsonBytes(const nlohmann::ordered_json& json, int indent = -1);

} // namespace daub::io
