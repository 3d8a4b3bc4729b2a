#include "report/symbols.h"

#include <cxxabi.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "base/pooled_memory.h"
#include "report/text.h"

#ifdef ASCREF_BACKTRACE_HEADER
#include ASCREF_BACKTRACE_HEADER
#endif

namespace ascref {
namespace {

// The program, or a library that it has loaded.
struct Binary {
  const char* path = nullptr;  // null for none
  uintptr_t base = 0;
  bool is_program = false;

  bool is_named(std::string_view prefix) const {
    const std::string_view whole = or_empty(path);
    return whole.substr(whole.rfind('/') + 1, prefix.size()) == prefix;
  }
};

Binary binary_at(uintptr_t address) {
  Binary found{nullptr, address};
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* data) {
        Binary& binary = *static_cast<Binary*>(data);
        const auto holds = [&](const ElfW(Phdr) & part) {
          return part.p_type == PT_LOAD &&
                 binary.base - info->dlpi_addr - part.p_vaddr < part.p_memsz;
        };
        if (std::none_of(info->dlpi_phdr, info->dlpi_phdr + info->dlpi_phnum, holds)) return 0;
        const auto* program = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
        const bool is_program = *info->dlpi_name == '\0';
        binary = {is_program ? or_empty(program) : info->dlpi_name, info->dlpi_addr, is_program};
        return 1;
      },
      &found);
  return found.path != nullptr ? found : Binary{};
}

uint64_t count_of_unloads() {
  uint64_t unloads = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* count) {
        *static_cast<uint64_t*>(count) = info->dlpi_subs;
        return 1;
      },
      &unloads);
  return unloads;
}

// While libbacktrace is asked about a binary, it is shown no other.
__thread const Binary* only_binary;

// The functions at an address, the innermost first, with the names that the binary has for them.
struct Lines {
  struct Line {
    const char* symbol;  // these two may be null
    const char* file;
    int number;
  };

  std::array<Line, 64> all{};
  size_t count = 1;
};

#ifdef ASCREF_BACKTRACE_HEADER

// Those of one binary. They cannot be freed, and an interpreter's own would take megabytes.
class LineTables {
 public:
  Lines read(const Binary& binary, uintptr_t address) {
    if (state_ == nullptr)
      state_ = backtrace_create_state(binary.is_program ? nullptr : binary.path, 0, ignore_error,
                                      nullptr);
    Lines lines;
    if (state_ == nullptr) return lines;
    only_binary = &binary;
    lines.count = 0;
    backtrace_pcinfo(state_, address, take_line, ignore_error, &lines);
    lines.count = std::max<size_t>(lines.count, 1);
    Lines::Line& outermost = lines.all[lines.count - 1];
    if (outermost.symbol == nullptr)
      backtrace_syminfo(state_, address, take_symbol, ignore_error, &outermost);
    only_binary = nullptr;
    return lines;
  }

 private:
  static void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

  static int take_line(void* data, uintptr_t /*address*/, const char* file, int number,
                       const char* symbol) {
    Lines& lines = *static_cast<Lines*>(data);
    lines.all[lines.count++] = {symbol, file, number};
    return lines.count == lines.all.size() ? 1 : 0;
  }

  static void take_symbol(void* line, uintptr_t /*address*/, const char* symbol,
                          uintptr_t /*begin*/, uintptr_t /*size*/) {
    static_cast<Lines::Line*>(line)->symbol = symbol;
  }

  backtrace_state* state_ = nullptr;
};

#else

struct LineTables {
  static Lines read(const Binary& /*binary*/, uintptr_t /*address*/) { return {}; }
};

#endif

// Line tables have whole paths, where a call's __FILE__ is as short as the build made it.
const char* from_working_folder(const char* file) {
  char folder[PATH_MAX];
  if (getcwd(folder, sizeof folder) == nullptr) return file;
  const size_t length = std::strlen(folder);
  return std::strncmp(file, folder, length) == 0 && file[length] == '/' ? file + length + 1 : file;
}

// The name as __func__ has it, with no scope, brackets or suffix of an optimiser.
std::string function_name(const char* symbol) {
  std::string mangled(symbol, std::strcspn(symbol, "."));
  if (mangled.compare(0, 2, "_Z") != 0) return std::string(plain_function(mangled));
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  if (text == nullptr) return mangled;
  std::string word;
  std::string name;
  int depth = 0;
  for (const char* c = text.get(); *c != '\0'; ++c) {
    if (depth == 0 && *c == '(' && !word.empty()) name = word;
    if (std::strchr("(<[{", *c) != nullptr) ++depth;
    if (depth == 0) word += *c;
    if (depth == 0 && (*c == ':' || *c == ' ')) word.clear();
    if (std::strchr(")>]}", *c) != nullptr) --depth;
  }
  return name == "operator" ? "operator()" : name;
}

// By its folder if it has lines, and by its name for the parts of ascref that a program links in.
bool is_users(const Lines::Line& line) {
  for (const char* folder :
       {"/ascref_detail/", "include/ascref/", "src/driver/runtime/", "/include/c++/", "/bits/"}) {
    if (std::strstr(or_empty(line.file), folder) != nullptr) return false;
  }
  std::string_view name = or_empty(line.symbol);
  if (name.substr(0, 2) == "_Z") skip(name, "_ZNKL0123456789");
  const std::string_view start = take(name, std::strlen("ascref"));
  return start != "ascref" || name.find_first_of("_0123456789") != 0;
}

// What is known of each address that has been asked about.
class Symbols {
 public:
  struct Entry {
    const ascref_frame* users;
    size_t count;
    const ascref_frame* line;
  };

  Entry at(uintptr_t return_address) {
    const std::lock_guard lock(mutex_);
    // A new library may lie where a closed one did.
    if (const uint64_t count = count_of_unloads(); std::exchange(unloads_, count) != count) {
      entries_.clear();
      tables_.clear();
    }
    auto found = entries_.find(return_address);
    if (found == entries_.end())
      found = entries_.emplace(return_address, look_up(return_address - 1)).first;
    return found->second;
  }

 private:
  template <class Item>
  const Item* lasting(const Item* items, size_t count) {
    Item* copy = std::pmr::polymorphic_allocator<Item>(&memory_).allocate(count);
    std::uninitialized_copy_n(items, count, copy);
    return copy;
  }
  const char* lasting(const std::string& text) { return lasting(text.c_str(), text.size() + 1); }

  Entry look_up(uintptr_t call) {
    const Binary binary = binary_at(call);
    const Lines lines = binary.path != nullptr ? tables_[binary.base].read(binary, call) : Lines{};
    const auto frame_of = [&](const Lines::Line& line) -> ascref_frame {
      const char* function = lasting(function_name(or_empty(line.symbol)));
      if (line.file == nullptr || line.number <= 0)
        return {function, "", lasting(or_empty(binary.path)), call - binary.base, 0};
      return {function, from_working_folder(line.file), "", 0, static_cast<uint32_t>(line.number)};
    };
    std::vector<ascref_frame> users;
    for (size_t i = 0; i < lines.count && !binary.is_named("libascref.so"); ++i) {
      if (is_users(lines.all[i])) users.push_back(frame_of(lines.all[i]));
    }
    ascref_frame line = users.empty() ? frame_of(lines.all[lines.count - 1]) : users.front();
    if (*line.file == '\0') line.file = lasting(format("%s+0x%" PRIx64, line.binary, line.offset));
    return {users.empty() ? nullptr : lasting(users.data(), users.size()), users.size(),
            lasting(&line, 1)};
  }

  std::mutex mutex_;
  PooledMemory memory_;
  uint64_t unloads_ = 0;
  std::pmr::map<uintptr_t, LineTables> tables_{&memory_};  // by the base of the binary
  std::pmr::map<uintptr_t, Entry> entries_{&memory_};
};

Symbols& symbols() {
  static auto* const only = new Symbols;  // outlives exit()
  return *only;
}

}  // namespace

void add_users_frames(uintptr_t return_address, std::vector<ascref_frame>& frames) {
  const Symbols::Entry entry = symbols().at(return_address);
  frames.insert(frames.end(), entry.users, entry.users + entry.count);
}

const ascref_frame& line_at(uintptr_t return_address) { return *symbols().at(return_address).line; }

bool is_in_a_binary(const void* address) {
  return binary_at(reinterpret_cast<uintptr_t>(address)).path != nullptr;
}

bool is_past_users_code(uintptr_t return_address) {
  const Binary binary = binary_at(return_address - 1);
  return binary.path == nullptr || binary.is_named("libc.so") || binary.is_named("libstdc++.so") ||
         binary.is_named("libffi");
}

}  // namespace ascref

// The linker sends the shared library's calls of dl_iterate_phdr here, libbacktrace's among them.
// NOLINTBEGIN(bugprone-reserved-identifier)
using BinaryVisitor = int (*)(dl_phdr_info* info, size_t size, void* data);
extern "C" [[gnu::weak, gnu::visibility("default")]] int __real_dl_iterate_phdr(BinaryVisitor visit,
                                                                                void* data);

extern "C" int __wrap_dl_iterate_phdr(BinaryVisitor visit, void* data) {
  if (ascref::only_binary == nullptr) return __real_dl_iterate_phdr(visit, data);
  std::pair visitor{visit, data};
  return __real_dl_iterate_phdr(
      [](dl_phdr_info* info, size_t size, void* erased) {
        const auto& [outer, its_data] = *static_cast<decltype(visitor)*>(erased);
        return info->dlpi_addr == ascref::only_binary->base ? outer(info, size, its_data) : 0;
      },
      &visitor);
}
// NOLINTEND(bugprone-reserved-identifier)
