#include "app/console.h"

#include "engine/backend.h"

#include <algorithm>
#include <iostream>

namespace daub::app {

void say(const std::string& message) {
    // A file's name may hold line breaks or terminal escapes.
    std::string line = message;
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    std::cerr << line + '\n';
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
