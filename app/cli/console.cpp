#include "app/cli/console.h"

#include "engine/compute/backend.h"

#include <algorithm>
#include <atomic>
#include <chrono>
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

Monitor progressLines() {
    using Clock = std::chrono::steady_clock;
    const auto last = std::make_shared<std::atomic<Clock::time_point>>(Clock::now());
    return [last](double share) {
        if (const auto now = Clock::now(); now - last->load() >= std::chrono::seconds(10)) {
            last->store(now);
            say(std::to_string(static_cast<int>(100 * share)) + "% done");
        }
    };
}

std::string describeBackend(const BackendChoice& backends) {
    const Device& device = *backends.preferred;
    return std::string(backendName(device.kind())) + " (" + device.deviceName() + ")" +
           (backends.note.empty() ? "" : " because " + backends.note);
}

} // namespace daub::app
