// A dataset of an HDF5 file. The path may go on into the file, to name it.
#include "engine/io/arrays/array_chunk.h"
#include "engine/io/files/json_field.h"
#include "engine/io/files/text.h"
#include "engine/io/images/pixel_size.h"

#include <hdf5.h>

#include <algorithm>
#include <mutex>

namespace daub::io {
namespace {

/// Not every build of the library may be used by two threads.
std::mutex hdf5Mutex;

/// Also keeps it from printing, which is set for each thread.
[[nodiscard]] std::unique_lock<std::mutex> useHdf5() {
    std::unique_lock lock(hdf5Mutex);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    return lock;
}

void checkHdf5(hid_t status) {
    if (status < 0) {
        std::string cause = "it cannot be read";
        H5Ewalk2(
            H5E_DEFAULT, H5E_WALK_UPWARD,
            [](unsigned depth, const H5E_error2_t* error, void* text) {
                if (depth == 0) {
                    *static_cast<std::string*>(text) = error->desc;
                }
                return herr_t{0};
            },
            &cause);
        throw Error("damaged or unsupported HDF5 (" + cause.substr(0, cause.find_first_of(":\n")) + ")");
    }
}

class Hdf5Object {
public:
    explicit Hdf5Object(hid_t id) : mId(id) { checkHdf5(id); }
    ~Hdf5Object() { H5Idec_ref(mId); }
    Hdf5Object(const Hdf5Object&) = delete;
    Hdf5Object& operator=(const Hdf5Object&) = delete;

    operator hid_t() const { return mId; }

private:
    hid_t mId;
};

Indices shapeOfDataset(hid_t dataset) {
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = H5Sget_simple_extent_dims(Hdf5Object(H5Dget_space(dataset)), lengths.data(), nullptr);
    return {lengths.begin(), lengths.begin() + std::max(rank, 0)};
}

/// The only one that has two dimensions or more.
std::string loneDataset(hid_t file) {
    std::vector<std::string> names;
    checkHdf5(H5Lvisit(
        file, H5_INDEX_NAME, H5_ITER_INC,
        [](hid_t /*group*/, const char* name, const H5L_info_t* link, void* found) {
            if (link->type == H5L_TYPE_HARD) {
                static_cast<std::vector<std::string>*>(found)->emplace_back(name);
            }
            return herr_t{0};
        },
        &names));
    std::erase_if(names, [file](const std::string& name) {
        const Hdf5Object object(H5Oopen(file, name.c_str(), H5P_DEFAULT));
        return H5Iget_type(object) != H5I_DATASET || shapeOfDataset(object).size() < 2;
    });
    if (names.size() != 1) {
        constexpr std::size_t mostNamed = 6;
        throw Error(
            names.empty()
                ? "it has no dataset of two dimensions or more"
                : "it has several datasets; add one's name to the path, as in FILE.h5/NAME: " +
                      joined(std::span(names).first(std::min(names.size(), mostNamed)), ", ", excerpt) +
                      (names.size() > mostNamed ? " and more" : ""));
    }
    return names.front();
}

std::string textAttribute(hid_t object, const char* name) {
    if (H5Aexists(object, name) <= 0) {
        return {};
    }
    const Hdf5Object attribute(H5Aopen(object, name, H5P_DEFAULT));
    const Hdf5Object type(H5Aget_type(attribute));
    if (H5Tget_class(type) != H5T_STRING ||
        H5Sget_simple_extent_npoints(Hdf5Object(H5Aget_space(attribute))) != 1) {
        return {};
    }
    if (H5Tis_variable_str(type) > 0) {
        char* letters = nullptr;
        checkHdf5(H5Aread(attribute, type, static_cast<void*>(&letters)));
        const std::unique_ptr<char, decltype(&H5free_memory)> owner(letters, H5free_memory);
        return letters == nullptr ? "" : letters;
    }
    std::vector<char> letters(H5Tget_size(type) + 1);
    checkHdf5(H5Aread(attribute, type, letters.data()));
    return letters.data();
}

class Hdf5Array : public StoredArray {
public:
    Hdf5Array(const std::filesystem::path& path, Intent /*intent*/) {
        const auto lock = useHdf5();
        const std::filesystem::path container = containerOf(path);
        const Hdf5Object file(H5Fopen(container.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
        const std::string name =
            container == path ? loneDataset(file) : path.lexically_relative(container).string();
        const Hdf5Object dataset(H5Dopen2(file, name.c_str(), H5P_DEFAULT));
        const Hdf5Object type(H5Dget_type(dataset));
        const bool isShort =
            H5Tget_class(type) == H5T_INTEGER && H5Tget_sign(type) == H5T_SGN_NONE && H5Tget_size(type) <= 2;
        mDescription.shapes = {shapeOfDataset(dataset)};
        mDescription.fullScale =
            isShort ? fullScale({SampleKind::Unsigned, 8 * static_cast<int>(H5Tget_size(type))}).one : 1;
        mDescription.isColour = mDescription.fullScale == 255;
        takeAxisTags(textAttribute(dataset, "axistags"));
        takeElementSize(dataset);
        H5Iinc_ref(mDataset = dataset);
    }

    ~Hdf5Array() override {
        const auto lock = useHdf5();
        H5Idec_ref(mDataset);
    }

    void read(int /*level*/, const ArrayWindow& window) override {
        const auto lock = useHdf5();
        const std::vector<hsize_t> start(window.start.begin(), window.start.end());
        const std::vector<hsize_t> count(window.count.begin(), window.count.end());
        const Hdf5Object space(H5Dget_space(mDataset));
        checkHdf5(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
        std::vector<float> values(elementsIn(window.count));
        const Hdf5Object box(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr));
        checkHdf5(H5Dread(mDataset, H5T_NATIVE_FLOAT, box, space, H5P_DEFAULT, values.data()));
        copyChunk({reinterpret_cast<const std::uint8_t*>(values.data()),
                   sampleTypeOf<float>,
                   {0, mDescription.fullScale},
                   window.start,
                   window.count},
                  window);
    }

private:
    /// As ilastik writes them.
    void takeAxisTags(const std::string& text) {
        const std::size_t rank = mDescription.shapes.front().size();
        std::array<double, 3> sides{};
        for (const JsonField& axis :
             text.empty() ? std::vector<JsonField>() : JsonField::parse(bytesOf(text)).elementsAt("axes")) {
            const std::size_t known = axis.at("key").text().size() == 1
                                          ? std::string_view("xyztc").find(axis.at("key").text())
                                          : std::string_view::npos;
            mDescription.axes += known == std::string_view::npos ? 'Q' : "XYZTC"[known];
            if (known < 3 && axis.find("resolution")) {
                sides[known] = axis.at("resolution").number();
            }
        }
        mDescription.axes = mDescription.axes.size() == rank ? mDescription.axes : std::string(rank, 'Q');
        mDescription.spacing = spacingFrom(sides, {});
    }

    /// As Fiji writes it.
    void takeElementSize(hid_t dataset) {
        if (H5Aexists(dataset, "element_size_um") <= 0) {
            return;
        }
        const Hdf5Object attribute(H5Aopen(dataset, "element_size_um", H5P_DEFAULT));
        const hssize_t count = H5Sget_simple_extent_npoints(Hdf5Object(H5Aget_space(attribute)));
        if (std::array<double, 3> sides{}; count == 2 || count == 3) {
            checkHdf5(H5Aread(attribute, H5T_NATIVE_DOUBLE, &sides[3 - count]));
            mDescription.spacing = spacingFrom({sides[2], sides[1], sides[0]}, {"um", "um", "um"});
        }
    }

    hid_t mDataset = H5I_INVALID_HID;
};

} // namespace

ArrayFormat hdf5Format() {
    return {{".h5", ".hdf5"},
            [](const std::filesystem::path& /*path*/, ByteView start) {
                return asText(start).starts_with("\x89HDF\r\n");
            },
            openAs<Hdf5Array>};
}

} // namespace daub::io
