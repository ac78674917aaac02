#include "app/cli/console.h"

#include "engine/compute/backend.h"

#include <algorithm>
#include <iostream>

namespace daub::app {

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return text;
}

void say(const std::string& message) {
    std::cerr << printable(message) + '\n';
}

void sayIfAny(const std::string& message) {
    if (!message.empty()) {
        say(message);
    }
}

void complain(const std::string& problem) {
    say("daub: " + problem);
}

std::string describeBackend(const BackendChoice& backends) {
    const Device& device = *backends.preferred;
    return std::string(backendName(device.kind())) + " (" + device.deviceName() + ")" +
           (backends.note.empty() ? "" : " because " + backends.note);
}

} // namespace daub::app
