#include "report/symbols.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cinttypes>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "report/text.h"

#ifdef ASCREF_BACKTRACE_HEADER
#include ASCREF_BACKTRACE_HEADER
#endif

namespace ascref {
namespace {

#ifdef ASCREF_BACKTRACE_HEADER

void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

// A state knows the libraries that were loaded when it was first used, and cannot be freed.
backtrace_state* state_for_loaded_libraries() {
  static backtrace_state* state = nullptr;
  static uint64_t known_loads = 0;
  uint64_t loads = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* count) {
        *static_cast<uint64_t*>(count) = info->dlpi_adds;
        return 1;
      },
      &loads);
  if (loads != known_loads) state = backtrace_create_state(nullptr, 0, ignore_error, nullptr);
  known_loads = loads;
  return state;
}

// It is called for the innermost inlined function first, until it returns 1.
int take_frame(void* data, uintptr_t /*address*/, const char* file, int line,
               const char* function) {
  if (file == nullptr) return 0;
  auto& found = *static_cast<ascref_source_line*>(data);
  found = {file, function, static_cast<uint32_t>(line), ASCREF_SOURCE_LIBRARY};
  for (const char* folder : {"/ascref_detail/", "/include/c++/", "/bits/"}) {
    if (std::strstr(file, folder) != nullptr) return 0;
  }
  found.flags = 0;
  return 1;
}

void take_symbol(void* data, uintptr_t /*address*/, const char* name, uintptr_t /*begin*/,
                 uintptr_t /*size*/) {
  static_cast<ascref_source_line*>(data)->function = name;
}

ascref_source_line read_line_tables(uintptr_t address) {
  ascref_source_line found{};
  backtrace_state* state = state_for_loaded_libraries();
  if (state == nullptr) return found;
  backtrace_pcinfo(state, address, take_frame, ignore_error, &found);
  if (found.function == nullptr)
    backtrace_syminfo(state, address, take_symbol, ignore_error, &found);
  return found;
}

#else

ascref_source_line read_line_tables(uintptr_t /*address*/) { return {}; }

#endif

// A copy that is never freed; equal names share one.
const char* lasting(const std::string& name) {
  static auto* const names = new std::set<std::string>;  // outlives exit()
  return names->insert(name).first->c_str();
}

// Line tables have whole paths, where a call's __FILE__ is as short as the build made it.
const char* from_working_folder(const char* file) {
  char folder[PATH_MAX];
  if (getcwd(folder, sizeof folder) == nullptr) return file;
  const size_t length = std::strlen(folder);
  return std::strncmp(file, folder, length) == 0 && file[length] == '/' ? file + length + 1 : file;
}

// What addr2line needs.
const char* offset_in_program(const char* address) {
  Dl_info info;
  if (dladdr(address, &info) == 0 || info.dli_fname == nullptr) return nullptr;
  const auto offset = static_cast<uint64_t>(address - static_cast<const char*>(info.dli_fbase));
  return lasting(format("%s+0x%" PRIx64, info.dli_fname, offset));
}

// The name as __func__ has it, with no scope, brackets or suffix of an optimiser.
const char* function_name(const char* symbol) {
  if (symbol == nullptr) return nullptr;
  const std::string mangled(symbol, std::strcspn(symbol, "."));
  if (mangled.compare(0, 2, "_Z") != 0) return lasting(mangled);
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  if (text == nullptr) return nullptr;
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
  return lasting(name == "operator" ? "operator()" : name);
}

}  // namespace

ascref_source_line source_line_of(const void* return_address) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const char* const call = static_cast<const char*>(return_address) - 1;
  ascref_source_line found = read_line_tables(reinterpret_cast<uintptr_t>(call));
  found.file = found.file != nullptr ? from_working_folder(found.file) : offset_in_program(call);
  found.function = function_name(found.function);
  return found;
}

}  // namespace ascref
