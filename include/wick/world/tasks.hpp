#pragma once

#include "../math/scalar.hpp"
#include "api/erased_ref.hpp"

#include <atomic>
#include <cstddef>

namespace wick {

/// A piece of work that a parallel-for is given. It refers to the caller's stack, so it must not be kept.
class Task {
public:
    template <std::invocable<std::size_t> Body>
        requires(!std::same_as<Body, Task>)
    explicit Task(const Body& body)
        : body_{&body}, call_{[](const void* f, std::size_t i) { (*static_cast<const Body*>(f))(i); }} {}

    void operator()(std::size_t index) const { call_(body_, index); }

private:
    const void* body_;
    void (*call_)(const void*, std::size_t);
};

/// The game's way of running tasks: `parallel_for(count, task)` calls `task(i)` once for each i below
/// `count`, in any order and on any threads, and returns when all have returned.
template <class F>
concept ParallelFor = std::invocable<const F&, std::size_t, const Task&>;

/// The parallel-for that runs every task on the calling thread.
struct Serial {
    void operator()(std::size_t count, const Task& task) const {
        for (std::size_t i = 0; i < count; ++i) task(i);
    }
};

namespace detail {

/// A lock for what is short and almost never contended. Unlike a mutex, it needs no threads to be linked.
class SpinLock {
public:
    class Held {
    public:
        explicit Held(SpinLock& lock) : taken_{lock.taken_} {
            while (taken_.exchange(true, std::memory_order_acquire)) {
            }
        }
        Held(const Held&) = delete;
        Held& operator=(const Held&) = delete;
        ~Held() { taken_.store(false, std::memory_order_release); }

    private:
        std::atomic<bool>& taken_;
    };

private:
    std::atomic<bool> taken_{false};
};

/// A parallel-for with its type erased.
class Workers {
public:
    template <ParallelFor F>
    explicit Workers(const F& parallel_for)
        : host_{ErasedRef::to<F>(parallel_for)},
          run_{[](ErasedRef host, std::size_t count, const Task& task) { host.as<F>()(count, task); }},
          most_tasks_{std::same_as<F, Serial> ? 1U : 64U} {}

    /// Calls `body(first, end)` for ranges that cover all below `count`: few enough that handing them out
    /// costs little.
    template <std::invocable<std::size_t, std::size_t> Body>
    void for_ranges(std::size_t count, const Body& body) const {
        const std::size_t tasks = least(count, most_tasks_);
        const auto share = [&](std::size_t task) { body(count * task / tasks, count * (task + 1) / tasks); };
        if (tasks == 1)
            share(0);
        else if (tasks > 1)
            run_(host_, tasks, Task{share});
    }

    template <std::invocable<std::size_t> Body>
    void for_each(std::size_t count, const Body& body) const {
        for_ranges(count, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) body(i);
        });
    }

private:
    ErasedRef host_;
    void (*run_)(ErasedRef, std::size_t, const Task&);
    std::size_t most_tasks_;
};

} // namespace detail
} // namespace wick
