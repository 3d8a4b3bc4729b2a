// The writes to global memory whose verdict depends on which bytes they change, with the old bytes.
#pragma once

#include <vector>

#include "device/global_use.h"

namespace ascref {

class WatchedStores {
 public:
  struct Store {
    GlobalUse use;  // with no more than the outline of its bytes
    std::vector<Suspect> suspects;
    bool has_raced;
    size_t first_piece;
    size_t end_piece;
  };

  WatchedStores();

  const std::vector<Store>& stores() const { return stores_; }

  void add(const GlobalUse& use, std::vector<Suspect> suspects, bool has_raced);
  void keep_first(size_t count);
  void undo() const;

  // Calls `visit` with each run of bytes, of those `within`, that a store has changed.
  template <class Visit>
  void for_each_change(const Store& store, const ByteRange& within, const Visit& visit) const {
    const Piece* const end = pieces_.data() + store.end_piece;
    const Piece* piece =
        std::partition_point(pieces_.data() + store.first_piece, end,
                             [&](const Piece& p) { return p.bytes.end <= within.begin; });
    for (; piece != end && piece->bytes.begin < within.end; ++piece) {
      ByteRange rest = overlap(piece->bytes, within);
      for (ByteRange run; !is_empty(run = first_change(*piece, rest)); rest.begin = run.end)
        visit(run);
    }
  }

 private:
  struct Piece {
    ByteRange bytes;
    size_t saved_at;
  };

  ByteRange first_change(const Piece& piece, const ByteRange& within) const;

  std::vector<Store> stores_;
  std::vector<Piece> pieces_;
  std::vector<uint8_t> saved_;
};

}  // namespace ascref
