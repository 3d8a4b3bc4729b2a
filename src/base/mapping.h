// Address space from the system, which takes memory only where it is used.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace ascref {

// No page size that Linux uses is larger.
inline constexpr size_t kLargestPage = size_t{64} << 10;

inline size_t page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

// Gives private pages back to the system. They then read as they did when they were mapped.
inline bool discard_pages(void* first, size_t size) {
  return madvise(first, size, MADV_DONTNEED) == 0;
}

// Takes the faults of pages that are about to be written all at once, which halves their cost.
inline void populate_pages([[maybe_unused]] void* first, [[maybe_unused]] size_t size) {
#ifdef MADV_POPULATE_WRITE
  madvise(first, size, MADV_POPULATE_WRITE);
#endif
}

class Mapping {
 public:
  enum Access { kNoAccess = PROT_NONE, kReadWrite = PROT_READ | PROT_WRITE };

  Mapping(size_t size, Access access)
      : data_(mmap(nullptr, size, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
        size_(size) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
  }
  ~Mapping() { munmap(data_, size_); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  uint8_t* data() const { return static_cast<uint8_t*>(data_); }
  uintptr_t begin() const { return reinterpret_cast<uintptr_t>(data_); }
  size_t size() const { return size_; }
  bool contains(uintptr_t address) const { return address - begin() < size_; }

  // Both arguments are multiples of kLargestPage.
  void open(size_t offset, size_t size) const {
    if (mprotect(data() + offset, size, kReadWrite) != 0) throw std::bad_alloc();
  }

  // Gives the memory back to the system. It then reads as zeros.
  void discard() const { discard_pages(data_, size_); }

 private:
  void* data_;
  size_t size_;
};

}  // namespace ascref
