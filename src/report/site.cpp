#include "report/site.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "report/text.h"

namespace ascref {
namespace {

// The kernel reads a path to its end before it does anything else, and says so if it cannot.
bool is_lost(const char* name) {
  const int before = errno;
  const bool lost = name != nullptr && faccessat(-1, name, F_OK, 0) != 0 && errno == EFAULT;
  errno = before;
  return lost;
}

}  // namespace

const char* surviving(const char* name) { return is_lost(name) ? "(in a closed library)" : name; }

Site surviving(Site site) {
  if (is_lost(site.file)) site.file = nullptr;
  if (is_lost(site.function)) site.function = nullptr;
  site.call = surviving(site.call);
  return site;
}

std::string location(const Site& kept) { return location(surviving(kept).file, kept.line); }

}  // namespace ascref
