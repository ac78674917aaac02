#include "engine/io/files/json_field.h"

#include "engine/io/files/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace daub::io {

JsonField::JsonField(std::shared_ptr<const nlohmann::json> value, std::string place)
    : mValue(std::move(value)), mPlace(std::move(place)) {}

// Parsing does not recurse, but copying or printing a nested value would, so neither is done here.
JsonField JsonField::parse(ByteView text) {
    try {
        JsonField document(std::make_shared<const nlohmann::json>(nlohmann::json::parse(asText(text))), {});
        document.object();
        return document;
    } catch (const nlohmann::json::parse_error& error) {
        const auto lines = std::ranges::count(text.first(std::min(error.byte - 1, text.size())), '\n');
        throw Error("malformed JSON in line " + std::to_string(lines + 1));
    } catch (const nlohmann::json::out_of_range&) {
        throw Error("a number is too large");
    }
}

const nlohmann::json& JsonField::object() const {
    if (!mValue->is_object()) {
        throw mustBe("an object");
    }
    return *mValue;
}

std::optional<JsonField> JsonField::find(const std::string& key) const {
    const auto found = object().find(key);
    if (found == mValue->end()) {
        return std::nullopt;
    }
    return JsonField({mValue, &*found}, mPlace.empty() ? key : mPlace + '.' + key);
}

JsonField JsonField::at(const std::string& key) const {
    if (auto found = find(key)) {
        return *std::move(found);
    }
    throw Error(name() + " has no " + key);
}

std::vector<std::string> JsonField::keys() const {
    std::vector<std::string> all;
    for (const auto& member : object().items()) {
        all.push_back(member.key());
    }
    return all;
}

void JsonField::allowOnly(std::initializer_list<std::string_view> known) const {
    for (const std::string& key : keys()) {
        if (std::ranges::count(known, key) == 0) {
            throw unknownKey(key);
        }
    }
}

std::vector<JsonField> JsonField::elements() const {
    if (!isList()) {
        throw mustBe("a list");
    }
    std::vector<JsonField> all;
    for (const nlohmann::json& element : *mValue) {
        all.push_back({{mValue, &element}, mPlace + '[' + std::to_string(all.size()) + ']'});
    }
    return all;
}

std::vector<JsonField> JsonField::elementsAt(const std::string& key) const {
    return find(key) ? at(key).elements() : std::vector<JsonField>();
}

std::vector<double> JsonField::numbers() const {
    if (!isList() || !std::ranges::all_of(*mValue, &nlohmann::json::is_number)) {
        throw mustBe("a list of numbers");
    }
    return mValue->get<std::vector<double>>();
}

bool JsonField::isNull() const {
    return mValue->is_null();
}

bool JsonField::isFlag() const {
    return mValue->is_boolean();
}

bool JsonField::isList() const {
    return mValue->is_array();
}

bool JsonField::isText() const {
    return mValue->is_string();
}

const std::string& JsonField::text() const {
    if (!isText()) {
        throw mustBe("text");
    }
    return mValue->get_ref<const std::string&>();
}

bool JsonField::flag() const {
    if (!isFlag()) {
        throw mustBe("true or false");
    }
    return mValue->get<bool>();
}

double JsonField::number() const {
    if (!mValue->is_number()) {
        throw mustBe("a number");
    }
    return mValue->get<double>();
}

std::int64_t JsonField::wholeNumber(std::int64_t least, std::int64_t most) const {
    const double value = number();
    if (value < static_cast<double>(least) || value > static_cast<double>(most) ||
        value != std::floor(value)) {
        throw mustBe("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<std::int64_t>(value);
}

Error JsonField::mustBe(const std::string& rule) const {
    const std::string value = mValue->is_object()  ? "an object"
                              : mValue->is_array() ? "a list"
                              : isText()           ? excerpt(mValue->get_ref<const std::string&>())
                                                   : mValue->dump();
    return Error(name() + " is " + value + ", but must be " + rule);
}

Error JsonField::unknownKey(const std::string& key) const {
    return Error(name() + " has the unknown key " + excerpt(key));
}

std::string JsonField::name() const {
    return mPlace.empty() ? "it" : mPlace;
}

Bytes jsonBytes(const nlohmann::ordered_json& json, int indent) {
    return bytesOf(json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

} // namespace daub::io
