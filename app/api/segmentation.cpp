#include "app/api/daub/daub.h"
#include "engine/workspace/installed_encoders.h"

#include "app/api/views.h"
#include "app/choose_backends.h"
#include "engine/base/error.h"
#include "engine/compute/device.h"
#include "engine/workspace/workspace.h"

#include "engine/base/wording.h"
#include <algorithm>
#include <cmath>

namespace daub {
namespace {

/// The engine's exceptions are of types that the caller cannot see.
template <typename Action>
auto translating(Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Exception(error.fromBackend() ? Exception::Cause::Resources : Exception::Cause::Input,
                        error.what());
    } catch (const std::exception& error) {
        throw Exception(Exception::Cause::Resources, causeOf(error));
    }
}

/// The place of a preset or a choice among its like. `subject` is what the message calls it.
template <typename Entries>
std::size_t indexOfKey(const Entries& entries, std::string_view key, std::string_view subject) {
    std::string known;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (entries[index].key == key) {
            return index;
        }
        known.append(index == 0 ? "" : ", ").append(entries[index].key);
    }
    throw Error(std::string(subject) + " is \"" + std::string(key) + "\", but must be one of " + known);
}

BackendWish wishFor(Processor processor) {
    return processor == Processor::Cpu    ? BackendWish::Cpu
           : processor == Processor::Cuda ? BackendWish::Cuda
                                          : BackendWish::Auto;
}

void requireBrush(Spot from, Spot to, double diameter, int label) {
    for (const double length : {from.x, from.y, to.x, to.y, diameter}) {
        if (!std::isfinite(length)) {
            throw Error("a stroke's ends and diameter must be finite");
        }
    }
    if (diameter <= 0) {
        throw Error("a stroke's diameter must be positive");
    }
    if (label < 0 || label >= labelIdCount) {
        throw Error("the label is " + std::to_string(label) + ", but must be from 0 to 255");
    }
}

} // namespace

const char* version() noexcept {
    return DAUB_VERSION;
}

Exception::Exception(Cause cause, const std::string& message) : std::runtime_error(message), mCause(cause) {}

Exception::~Exception() = default;

struct Segmentation::State : Workspace {
    explicit State(const BackendChoice& backends)
        : Workspace(startingParameters(), backends), whyNoGpu(backends.note) {}

    void set(const ParameterSpec& spec, double value) {
        spec.require(value);
        Parameters changed = parameters();
        spec.set(changed, value);
        adjustParameters(changed);
    }

    std::string whyNoGpu;
    int chosenSlice = 0;
};

Segmentation::Segmentation(const ImageView& image, Processor processor)
    : mState(translating([&] { return std::make_unique<State>(chooseBackends(wishFor(processor))); })) {
    setImage(image);
}

Segmentation Segmentation::ofVolume(const VolumeView& volume, Processor processor) {
    Segmentation segmentation(volume.slice, processor);
    segmentation.setVolume(volume);
    return segmentation;
}

Segmentation::~Segmentation() = default;
Segmentation::Segmentation(Segmentation&& other) noexcept = default;
Segmentation& Segmentation::operator=(Segmentation&& other) noexcept = default;

Segmentation::State& Segmentation::state() const {
    if (!mState) {
        throw Error("this Segmentation has been moved from");
    }
    return *mState;
}

void Segmentation::setImage(const ImageView& image) {
    translating([&] {
        const auto copy = std::make_shared<const Image>(imageOf(image));
        state().showOther(copy, LabelStore(copy->size()));
        // Frees the last image's buffers, and gives a GPU that failed on it another chance.
        state().segmenter().setInputs(state().inputs({}));
        state().volumeSegmenter().setInputs({});
        state().chosenSlice = 0;
    });
}

void Segmentation::setVolume(const VolumeView& volume) {
    translating([&] {
        const auto copy = std::make_shared<const Volume>(volumeOf(volume));
        state().showOther(std::make_shared<const Image>(copy->section(copy->firstSection())),
                          LabelStore(sliceOf(copy->layout().extent), volume.depth), copy);
        state().segmenter().setInputs({});
        state().chosenSlice = 0;
    });
}

void Segmentation::chooseSlice(int slice) {
    translating([&] {
        if (const int depth = state().allScribbles().depth(); slice < 0 || slice >= depth) {
            throw Error("the slice is " + std::to_string(slice) + ", but must be from 0 to " +
                        std::to_string(depth - 1));
        }
        state().chosenSlice = slice;
    });
}

void Segmentation::setStrokes(const StrokeView& strokes) {
    translating([&] {
        // Writing over the old strokes keeps the chunks that are the same, by which the engine sees the edit.
        LabelStore edited = state().allScribbles();
        const Size size = edited.size();
        edited.write({0, 0, size.width, size.height}, planeOf(strokes, size), state().chosenSlice);
        state().adjustScribbles(std::move(edited));
    });
}

void Segmentation::paint(Spot from, Spot to, double diameter, int label) {
    translating([&] {
        requireBrush(from, to, diameter, label);
        LabelStore edited = state().allScribbles();
        edited.paint({from.x, from.y}, {to.x, to.y}, diameter, static_cast<LabelId>(label),
                     state().chosenSlice);
        state().adjustScribbles(std::move(edited));
    });
}

void Segmentation::usePreset(std::string_view name) {
    translating([&] {
        state().adjustParameters(startingParameters(presets()[indexOfKey(presets(), name, "the preset")]));
    });
}

void Segmentation::set(std::string_view name, double value) {
    translating([&] {
        const ParameterSpec& spec = parameterSpec(name);
        if (spec.kind == ParameterKind::Choice) {
            throw Error(std::string(name) + " takes a word, such as \"" + std::string(spec.choices[0].key) +
                        "\", not a number");
        }
        state().set(spec, value);
    });
}

void Segmentation::set(std::string_view name, std::string_view choice) {
    translating([&] {
        const ParameterSpec& spec = parameterSpec(name);
        if (spec.kind != ParameterKind::Choice) {
            throw Error(std::string(name) + " takes a number, not \"" + std::string(choice) + "\"");
        }
        state().set(spec, static_cast<double>(indexOfKey(spec.choices, choice, name)));
    });
}

std::vector<std::uint8_t> Segmentation::labels() {
    return translating([&] {
        const LabelMap labels = state().result().labels;
        return std::vector<std::uint8_t>(labels.values().begin(), labels.values().end());
    });
}

Processor Segmentation::processor() const {
    return translating([&] {
        const auto device =
            state().volume() ? state().volumeSegmenter().device() : state().segmenter().device();
        return device->kind() == BackendKind::Cuda ? Processor::Cuda : Processor::Cpu;
    });
}

std::string Segmentation::notice() const {
    return translating([&] {
        return joinNotes({!state().whyNoGpu.empty() ? state().whyNoGpu
                          : state().volume()        ? state().volumeSegmenter().notice()
                                                    : state().segmenter().notice(),
                          state().parameters().features.classifier ? installedEncoders().problem : ""});
    });
}

} // namespace daub
