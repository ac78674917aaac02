#include "engine/io/models/download.h"

#include <curl/curl.h>
#include <exception>
#include <memory>

namespace daub::io {
namespace {

struct Transfer {
    std::size_t expectedBytes;
    const Monitor& monitor;
    Bytes received = {};
    std::exception_ptr interruption = {}; ///< Nothing may be thrown through the library.

    static std::size_t append(const char* data, std::size_t /*one*/, std::size_t count, void* self) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        if (transfer.received.size() + count > transfer.expectedBytes) {
            return 0;
        }
        transfer.received.insert(transfer.received.end(), data, data + count);
        return count;
    }

    static int report(void* self, curl_off_t /*toFetch*/, curl_off_t /*fetched*/, curl_off_t /*toSend*/,
                      curl_off_t /*sent*/) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        try {
            transfer.monitor(static_cast<double>(transfer.received.size()) /
                             static_cast<double>(transfer.expectedBytes));
        } catch (...) {
            transfer.interruption = std::current_exception();
        }
        return transfer.interruption ? 1 : 0;
    }
};

} // namespace

Bytes fetchUrl(const std::string& url, std::size_t expectedBytes, const Monitor& monitor) {
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    Transfer transfer{expectedBytes, monitor};
    transfer.received.reserve(expectedBytes);
    char cause[CURL_ERROR_SIZE] = {};
    const auto require = [&](CURLcode code) {
        if (code != CURLE_OK) {
            throw Error(code == CURLE_WRITE_ERROR ? "it is longer than the published file"
                        : *cause != 0             ? cause
                                                  : curl_easy_strerror(code));
        }
    };
    const auto set = [&](CURLoption option, auto value) {
        require(curl_easy_setopt(handle.get(), option, value));
    };
    constexpr long patienceSeconds = 30;
    set(CURLOPT_ERRORBUFFER, cause);
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 8L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, patienceSeconds);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 4 * patienceSeconds);
    set(CURLOPT_WRITEFUNCTION, Transfer::append);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, Transfer::report);
    set(CURLOPT_XFERINFODATA, &transfer);
    const CURLcode outcome = curl_easy_perform(handle.get());
    if (transfer.interruption) {
        std::rethrow_exception(transfer.interruption);
    }
    require(outcome);
    return std::move(transfer.received);
}

} // namespace daub::io
