#pragma once

#include "../core/billboard.hpp"
#include "../core/sprite.hpp"
#include "radix_sort.hpp"
#include "scratch.hpp"
#include "view.hpp"

namespace wick {

/// Orders particles from far to near, for alpha blending, in linear time. Ties keep their order.
/// It owns the working memory, and allocates only to sort more than it has had room for.
class DepthSorter {
public:
    explicit DepthSorter(std::size_t capacity = 0) { reserve(capacity); }

    void sort(std::span<Billboard> billboards, const View& view) {
        sort_by(billboards, [&](const Billboard& b) { return view.depth({b.x, b.y, b.z}); });
    }

    void sort(std::span<Sprite> sprites, const View& view) {
        sort_by(sprites, [&](const Sprite& s) { return view.depth(s.position); });
    }

private:
    void reserve(std::size_t count) {
        entries_.reserve(2 * count);
        records_.reserve(count * detail::most(sizeof(Sprite), sizeof(Billboard)));
    }

    template <class Record, class Depth>
    void sort_by(std::span<Record> records, const Depth& depth) {
        if (records.empty()) return;
        reserve(records.size());
        detail::SortEntry* entries = entries_.data();
        for (std::uint32_t i = 0; i < records.size(); ++i)
            entries[i] = {detail::far_to_near(depth(records[i])), i};
        std::memcpy(records_.data(), records.data(), records.size_bytes());
        Record* next = records.data();
        for (const detail::SortEntry& entry :
             detail::radix_sort({entries, records.size()}, entries + records.size()))
            std::memcpy(static_cast<void*>(next++), records_.data() + entry.index * sizeof(Record),
                        sizeof(Record));
    }

    detail::Scratch<detail::SortEntry> entries_;
    detail::Scratch<std::byte> records_;
};

} // namespace wick
