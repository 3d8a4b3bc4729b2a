// A file in memory that holds the fill pattern. A private mapping of it needs no filling, takes
// memory only where it is written, and holds the pattern again wherever its pages are discarded.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascref {

class PatternFile {
 public:
  // The system may refuse, and then every map_at() fails.
  explicit PatternFile(size_t size);
  ~PatternFile();
  PatternFile(const PatternFile&) = delete;
  PatternFile& operator=(const PatternFile&) = delete;

  // Replaces the pages at `address` with the whole file. The mapping outlives this object.
  bool map_at(uint8_t* address) const;

 private:
  const size_t size_;
  int descriptor_ = -1;
};

}  // namespace ascref
