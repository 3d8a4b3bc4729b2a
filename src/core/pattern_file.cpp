#include "core/pattern_file.h"

#include <sys/resource.h>
#include <sys/uio.h>

#include <array>
#include <utility>

#include "base/mapping.h"
#include "kernels/lanes/fill.h"

namespace ascref {
namespace {

constexpr int kPrivateFile = MAP_PRIVATE | MAP_NORESERVE;

// A write past the limit would end the process.
bool may_have_a_file_of(size_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

bool write_pattern(int descriptor, size_t size) {
  std::array<uint64_t, 512> words;
  words.fill(kUnwritten);
  std::array<iovec, kLargestPage / sizeof words> pieces;
  pieces.fill({words.data(), sizeof words});
  for (size_t written = 0; written < size; written += kLargestPage) {
    if (writev(descriptor, pieces.data(), pieces.size()) != ssize_t{kLargestPage}) return false;
  }
  return true;
}

// An emulator may accept the request to discard, and ignore it.
bool discarding_restores_the_pattern(int descriptor) {
  void* page = mmap(nullptr, kLargestPage, Mapping::kReadWrite, kPrivateFile, descriptor, 0);
  if (page == MAP_FAILED) return false;
  store(page, ~kUnwritten);
  const bool is_restored = discard_pages(page, kLargestPage) && load<uint64_t>(page) == kUnwritten;
  munmap(page, kLargestPage);
  return is_restored;
}

}  // namespace

PatternFile::PatternFile(size_t size) : size_(size) {
  if (may_have_a_file_of(size)) descriptor_ = memfd_create("ascref fill pattern", MFD_CLOEXEC);
  if (descriptor_ >= 0 &&
      !(write_pattern(descriptor_, size) && discarding_restores_the_pattern(descriptor_)))
    close(std::exchange(descriptor_, -1));
}

PatternFile::~PatternFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool PatternFile::map_at(uint8_t* address) const {
  return descriptor_ >= 0 && mmap(address, size_, Mapping::kReadWrite, kPrivateFile | MAP_FIXED,
                                  descriptor_, 0) != MAP_FAILED;
}

}  // namespace ascref
