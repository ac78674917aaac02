#pragma once

#include "engine/io/files/descriptor.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace daub::io {

/// Brings files to the disk on a thread of its own.
class BackgroundSync {
public:
    void request(std::shared_ptr<const Descriptor> file) {
        const std::scoped_lock lock(mMutex);
        mWaiting = std::move(file);
        mWake.notify_one();
    }

    /// The errno of a sync that has failed since the last call, or 0.
    int takeFailure() { return mFailure.exchange(0); }

private:
    void run(const std::stop_token& stop) {
        // The changes of one dragged slider then share a few syncs.
        constexpr std::chrono::milliseconds rest(200);
        std::unique_lock lock(mMutex);
        while (mWake.wait(lock, stop, [&] { return mWaiting != nullptr; })) {
            auto file = std::exchange(mWaiting, nullptr);
            lock.unlock();
            if (fdatasync(file->get()) != 0) {
                mFailure = errno;
            }
            file.reset();
            lock.lock();
            mWake.wait_for(lock, stop, rest, [] { return false; });
        }
    }

    std::mutex mMutex;
    std::condition_variable_any mWake;
    std::shared_ptr<const Descriptor> mWaiting;
    std::atomic<int> mFailure = 0;
    std::jthread mThread{[this](const std::stop_token& stop) { run(stop); }};
};

} // namespace daub::io
