#pragma once

#include "../output/scratch.hpp"
#include "layer_jobs.hpp"

namespace wick::detail {

/// Puts jobs in order, in working memory of its own.
class JobSorter {
public:
    void reserve(std::size_t jobs) {
        sorted_.reserve(jobs);
        entries_.reserve(2 * jobs);
    }

    /// By a key that is the same for all jobs of one layer of an effect. Ties stay as they are.
    template <std::invocable<const LayerJob&> KeyOf>
    void sort(std::span<LayerJob> jobs, const KeyOf& key_of) {
        if (is_in_order(jobs, key_of)) return;
        reserve(jobs.size());
        SortEntry* entries = entries_.data();
        const Material* last = nullptr;
        std::uint32_t key = 0;
        for (std::uint32_t i = 0; i < jobs.size(); ++i) {
            if (std::exchange(last, jobs[i].material) != jobs[i].material) key = key_of(jobs[i]);
            entries[i] = {key, i};
        }
        LayerJob* next = sorted_.data();
        for (const SortEntry& entry : radix_sort({entries, jobs.size()}, entries + jobs.size()))
            *next++ = jobs[entry.index];
        std::copy(sorted_.data(), next, jobs.begin());
    }

private:
    template <std::invocable<const LayerJob&> KeyOf>
    static bool is_in_order(std::span<const LayerJob> jobs, const KeyOf& key_of) {
        const Material* last = nullptr;
        std::uint32_t key = 0;
        for (const LayerJob& job : jobs) {
            if (job.material == last) continue;
            last = job.material;
            const std::uint32_t before = std::exchange(key, key_of(job));
            if (key < before) return false;
        }
        return true;
    }

    Scratch<LayerJob> sorted_;
    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
