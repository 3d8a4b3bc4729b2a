#include "core/arena.h"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "kernels/lanes/fill.h"

namespace ascref {

Arena::Arena(size_t size) : size_(size) {
  const size_t pages = round_up(size, static_cast<size_t>(sysconf(_SC_PAGESIZE)));
  mapped_ = pages + 2 * kGuardBytes;
  mapping_ = mmap(nullptr, mapped_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping_ == MAP_FAILED) throw std::bad_alloc();
  uint8_t* first_page = static_cast<uint8_t*>(mapping_) + kGuardBytes;
  if (mprotect(first_page, pages, PROT_READ | PROT_WRITE) != 0) {
    munmap(mapping_, mapped_);
    throw std::bad_alloc();
  }
  // The end touches the guard, so that a kernel's own store past UB faults at once.
  data_ = first_page + pages - size;
  mark_unwritten(0, size);
}

Arena::~Arena() { munmap(mapping_, mapped_); }

void Arena::mark_unwritten(size_t begin, size_t end) const { fill(data_, begin, end, kUnwritten); }

}  // namespace ascref
