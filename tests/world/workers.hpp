#pragma once

#include <wick/wick.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace world_test {

/// A parallel-for whose threads each take the next task that is left.
struct Threads {
    int workers;

    void operator()(std::size_t count, const wick::Task& task) const {
        std::atomic<std::size_t> next{0};
        std::vector<std::thread> threads(static_cast<std::size_t>(workers));
        for (std::thread& thread : threads)
            thread = std::thread{[&] {
                // Relaxed, so that the counter orders nothing and hides no race from ThreadSanitizer.
                for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
                    task(i);
                    std::this_thread::yield();
                }
            }};
        for (std::thread& thread : threads) thread.join();
    }
};

} // namespace world_test
